// A flag word has one bit set for certain, so its test against zero does not depend on the rest.
kernel void comparison_settled_by_set_bits(global int *dst)
{
    uint flags;
    flags |= 4;
    if (flags != 0)
        dst[0] = 1;
    if (flags & 4)
        dst[1] = 2;
}
