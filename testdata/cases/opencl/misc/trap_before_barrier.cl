// A work-item that traps never reaches the barrier; that is one bug, not two.
kernel void trap_before_barrier(global const int *src, global int *dst)
{
    if (src[get_local_id(0)] < 0)
        __builtin_trap(); // want: trap
    barrier(CLK_LOCAL_MEM_FENCE);
    dst[get_local_id(0)] = 1;
}
