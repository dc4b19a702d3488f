// The second tile is read after a wait for only the first.
kernel void wait_covers_other_copy(global const int *src, global int *dst)
{
    local int a[4], b[4];
    event_t second = async_work_group_copy(b, src + 4, 4, 0); // want: data-race
    event_t first = async_work_group_copy(a, src, 4, 0);
    wait_group_events(1, &first);
    dst[get_local_id(0)] = a[get_local_id(0)] + b[get_local_id(0)]; // want: data-race
    wait_group_events(1, &second);
}
