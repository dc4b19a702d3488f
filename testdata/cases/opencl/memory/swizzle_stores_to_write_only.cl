// Stores to swizzles and halves of a write-only vector read nothing.
kernel void swizzle_stores_to_write_only(global const int *src, global int8 *dst)
{
    int g = get_global_id(0);
    dst[g].lo.wx = (int2)(src[g], 1);
    dst[g].s12 = (int2)(2, 3);
    dst[g].hi.even = (int2)(4, 6);
}
