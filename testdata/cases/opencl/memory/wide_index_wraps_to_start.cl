// An index of 2^32 elements would land on the buffer's start if it were cut to 32 bits.
kernel void wide_index_wraps_to_start(global int *dst, long stride)
{
    dst[get_global_id(0) * stride] = 1; // want: out-of-bounds
}
