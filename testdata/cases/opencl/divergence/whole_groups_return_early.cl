// Some groups return before the barrier as a whole, and others loop over it a different number of times.
kernel void whole_groups_return_early(global int *dst)
{
    local int ring[3];
    int l = get_local_id(0), v = l;
    if (get_group_id(0) == 1)
        return;
    for (int turn = 0; turn <= get_group_id(0); turn++) {
        ring[l] = v;
        barrier(CLK_LOCAL_MEM_FENCE);
        v = ring[(l + 1) % 3] + 10;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    dst[get_global_id(0)] = v;
}
