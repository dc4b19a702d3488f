// An unset flag chooses between two constants, which clang compiles without a branch.
kernel void ternary_on_unset_condition(global const int *src, global int *dst)
{
    bool odd;
    if (src[get_global_id(0)] & 1)
        odd = true;
    dst[get_global_id(0)] = odd ? 3 : 4; // want: uninitialized
}
