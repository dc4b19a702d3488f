// The arguments of a write-back name the input.
kernel void async_copy_into_read_only(global int *src, global int *dst)
{
    local int tile[4];
    tile[get_local_id(0)] = dst[get_local_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    event_t e = async_work_group_copy(src, tile, 4, 0); // want: access-mode
    wait_group_events(1, &e);
}
