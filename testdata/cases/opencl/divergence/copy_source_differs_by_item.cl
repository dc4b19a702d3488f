// An async copy's source is offset by the global id, not the group's.
kernel void copy_source_differs_by_item(global const int *src, global int *dst)
{
    local int tile[4];
    event_t e = async_work_group_copy(tile, src + get_global_id(0), 4, 0); // want: divergence
    wait_group_events(1, &e);
    dst[get_local_id(0)] = tile[get_local_id(0)];
}
