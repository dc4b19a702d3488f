// A second copy takes over the variable that held the first's event.
kernel void event_overwritten_before_wait(global const int *src, global int *dst)
{
    local int a[4], b[4];
    event_t e = async_work_group_copy(a, src, 4, 0); // want: async-copy
    e = async_work_group_copy(b, src + 4, 4, 0);
    wait_group_events(1, &e);
    dst[get_local_id(0)] = b[get_local_id(0)];
}
