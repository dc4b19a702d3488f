// Atomics count into a local variable that nobody cleared.
kernel void local_counter_never_cleared(global int *dst)
{
    local int count;
    atomic_inc(&count);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        *dst = count; // want: uninitialized
}
