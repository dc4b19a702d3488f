// An arithmetic shift copies an unset sign bit into the bits that are kept.
kernel void sign_shift_spreads_unset_bit(global int *dst)
{
    union { int word; uchar bytes[4]; } u;
    u.bytes[0] = u.bytes[1] = u.bytes[2] = 1;
    dst[0] = (u.word >> 16) & 0xff0000; // want: uninitialized
}
