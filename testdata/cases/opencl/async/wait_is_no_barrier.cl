// A wait orders its copy and nothing else.
kernel void wait_is_no_barrier(global const int *src, global int *dst)
{
    local int tile[4], scale[4];
    int l = get_local_id(0);
    event_t e = async_work_group_copy(tile, src, 4, 0);
    scale[l] = l + 1; // want: data-race
    wait_group_events(1, &e);
    dst[l] = tile[l] * scale[3 - l]; // want: data-race
}
