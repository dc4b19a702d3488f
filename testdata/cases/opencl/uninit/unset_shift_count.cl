// A defined value is shifted by an unset count.
kernel void unset_shift_count(global int *dst, int wide)
{
    int bits;
    if (wide)
        bits = 16;
    dst[0] = 1 << bits; // want: uninitialized
}
