// An optional buffer is offset before it is tested, and never read when null.
kernel void null_argument_guarded(global const int *src, global const int *bias, global int *dst)
{
    int g = get_global_id(0);
    global const int *mine = bias ? bias + g : 0;
    dst[g] = src[g] + (mine ? *mine : 7);
}
