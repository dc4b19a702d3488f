// The next copy starts when one work-item has finished with the tile, not when all have.
kernel void tile_refilled_while_read(global const int *src, global int *dst)
{
    local int tile[4];
    int sum = 0;
    for (int turn = 0; turn < 2; turn++) {
        event_t e = async_work_group_copy(tile, src + 4 * turn, 4, 0); // want: data-race
        wait_group_events(1, &e);
        sum += tile[get_local_id(0)]; // want: data-race
    }
    dst[get_local_id(0)] = sum;
}
