// options: -cl-std=CL2.0
// Each group passes its cells to the next: a barrier, the leader's flag, and a barrier again.
kernel void chain_through_barriers_and_flags(global atomic_int *done, global int *cells)
{
    int l = get_local_id(0), group = get_group_id(0);
    if (l == 0)
        while (atomic_load(done) != group)
            ;
    work_group_barrier(CLK_GLOBAL_MEM_FENCE);
    cells[(l + group) % 4] += l * (group + 1);
    work_group_barrier(CLK_GLOBAL_MEM_FENCE);
    if (l == 3)
        atomic_store(done, group + 1);
}
