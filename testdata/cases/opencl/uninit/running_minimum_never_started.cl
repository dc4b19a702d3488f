// A minimum starts from a variable that was never set.
kernel void running_minimum_never_started(global const int *src, global int *dst)
{
    int least;
    for (int k = 0; k < 4; k++)
        least = min(least, src[k]);
    dst[get_global_id(0)] = least; // want: uninitialized
}
