// A helper has no return for one of its cases.
static int sign_of(int v)
{
    if (v > 0)
        return 1;
    if (v < 0)
        return -1;
}

kernel void helper_falls_off_its_end(global const int *src, global int *dst)
{
    dst[get_global_id(0)] = sign_of(src[get_global_id(0)]); // want: uninitialized
}
