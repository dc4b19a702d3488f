// Only the first work-item waits for the group's copy.
kernel void wait_by_leader_only(global const int *src, global int *dst)
{
    local int tile[4];
    event_t e = async_work_group_copy(tile, src, 4, 0);
    if (get_local_id(0) == 0)
        wait_group_events(1, &e); // want: divergence
    barrier(CLK_LOCAL_MEM_FENCE);
    dst[get_local_id(0)] = tile[get_local_id(0)];
}
