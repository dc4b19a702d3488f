// A second copy overwrites half of a tile that the first is still filling.
kernel void two_copies_into_one_tile(global const int *src, global int *dst)
{
    local int tile[4];
    event_t e = async_work_group_copy(tile, src, 4, 0); // want: data-race
    e = async_work_group_copy(tile + 2, src + 4, 2, e); // want: data-race
    wait_group_events(1, &e);
    dst[get_local_id(0)] = tile[get_local_id(0)];
}
