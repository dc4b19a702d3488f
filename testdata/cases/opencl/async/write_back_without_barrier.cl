// The tile is written back with no barrier after the stores that fill it.
kernel void write_back_without_barrier(global const int *src, global int *dst)
{
    local int tile[4];
    tile[get_local_id(0)] = 2 * src[get_local_id(0)]; // want: data-race
    event_t e = async_work_group_copy(dst, tile, 4, 0); // want: data-race
    wait_group_events(1, &e);
}
