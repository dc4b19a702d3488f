// One work-item spins before a barrier for a flag that is set after it.
kernel void flag_set_after_the_barrier(global int *flag)
{
    if (get_local_id(0) == 0)
        while (!atomic_or(flag, 0)) // want: hang
            ;
    barrier(CLK_GLOBAL_MEM_FENCE);
    atomic_xchg(flag, 1);
}
