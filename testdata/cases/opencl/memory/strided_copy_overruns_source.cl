// A column is gathered with the pitch of a wider matrix.
kernel void strided_copy_overruns_source(global const int *src, global int *dst)
{
    local int column[4];
    event_t e = async_work_group_strided_copy(column, src, 4, 6, 0); // want: out-of-bounds
    wait_group_events(1, &e);
    dst[get_local_id(0)] = column[0];
}
