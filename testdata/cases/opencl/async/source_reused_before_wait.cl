// A work-item alone in its group overwrites the tile while it is being written back.
kernel void source_reused_before_wait(global int *dst)
{
    local int tile[1];
    tile[0] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    event_t e = async_work_group_copy(dst, tile, 1, 0); // want: data-race
    tile[0] = 2; // want: data-race
    wait_group_events(1, &e);
}
