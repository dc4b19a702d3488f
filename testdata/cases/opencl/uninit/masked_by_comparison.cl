// An unset value is masked by a comparison's result, and dropped by && and by any.
kernel void masked_by_comparison(global const int *src, global int *dst)
{
    int g = get_global_id(0), v;
    bool known = src[g] > 40;
    if (known)
        v = src[g];
    int2 tests = (int2)(-1, v);
    dst[g] = (v & -(int)known) + (known && v > 50) + any(tests);
}
