// A mode is set on two of three paths.
kernel void switch_on_unset_mode(global const int *src, global int *dst)
{
    int g = get_global_id(0), mode;
    if (src[g] < 30)
        mode = 0;
    else if (src[g] > 60)
        mode = 1;
    switch (mode) { // want: uninitialized
    case 0: dst[g] = 5; break;
    case 1: dst[g] = 6; break;
    }
}
