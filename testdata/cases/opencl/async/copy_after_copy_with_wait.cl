// A tile goes in and straight out again; the wait alone orders the two copies.
kernel void copy_after_copy_with_wait(global const int *src, global int *dst)
{
    local int tile[6];
    event_t e = async_work_group_copy(tile, src, 6, 0);
    wait_group_events(1, &e);
    e = async_work_group_strided_copy(dst, tile + 3, 3, 2, 0);
    wait_group_events(1, &e);
}
