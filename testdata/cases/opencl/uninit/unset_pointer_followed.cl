// A pointer is set only when a search succeeds.
kernel void unset_pointer_followed(global const int *src, global int *dst)
{
    global const int *found;
    for (int k = 0; k < 4; k++)
        if (src[k] == 49 + get_global_id(0))
            found = src + k;
    dst[get_global_id(0)] = *found; // want: uninitialized
}
