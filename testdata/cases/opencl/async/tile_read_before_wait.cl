// The tile is read between the copy and its wait; a barrier does not finish a copy.
kernel void tile_read_before_wait(global const int *src, global int *dst)
{
    local int tile[4];
    event_t e = async_work_group_copy(tile, src, 4, 0); // want: data-race
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    dst[get_local_id(0)] = tile[get_local_id(0)]; // want: data-race
    wait_group_events(1, &e);
}
