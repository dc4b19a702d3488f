// An atomic exchange whose result is dropped initialises its cell.
kernel void exchange_sets_fresh_cell(global int *dst)
{
    local int count;
    if (get_local_id(0) == 0)
        atomic_xchg(&count, 10);
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_inc(&count);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        atomic_xchg(dst, count);
}
