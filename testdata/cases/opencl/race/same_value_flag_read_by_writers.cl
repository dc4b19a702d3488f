// Work-items store the same value, and read it back with no barrier.
kernel void same_value_flag_read_by_writers(global int *dst, int n)
{
    local int limit;
    limit = n; // want: data-race
    dst[get_local_id(0)] = limit; // want: data-race
}
