// Each group writes back one element too many.
kernel void groups_write_back_overlapping(global int *dst)
{
    local int tile[4];
    tile[get_local_id(0)] = get_global_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    event_t e = async_work_group_copy(dst + 3 * get_group_id(0), tile, 4, 0); // want: data-race
    wait_group_events(1, &e);
}
