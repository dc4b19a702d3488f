// A barrier over the whole launch, built from a counter and fences, is used twice.
static void meet(global int *arrived, int round)
{
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        mem_fence(CLK_GLOBAL_MEM_FENCE);
        atomic_inc(arrived);
        while (atomic_add(arrived, 0) < round * get_num_groups(0))
            ;
        mem_fence(CLK_GLOBAL_MEM_FENCE);
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
}

kernel void barrier_across_all_groups(global int *arrived, global int *cells)
{
    int g = get_global_id(0);
    cells[g] = g * g;
    meet(arrived, 1);
    int opposite = cells[11 - g];
    meet(arrived, 2);
    cells[g] = opposite;
}
