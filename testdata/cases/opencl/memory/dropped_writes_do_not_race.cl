// All work-items write different values to the same cell past the end.
kernel void dropped_writes_do_not_race(global int *dst, int n)
{
    dst[n] = get_global_id(0); // want: out-of-bounds
}
