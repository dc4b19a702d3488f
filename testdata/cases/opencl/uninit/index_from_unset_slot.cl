// A permutation is filled only in part, and an unset entry forms an address.
kernel void index_from_unset_slot(global const int *src, global int *dst)
{
    int order[4];
    for (int k = 0; k < 3; k++)
        order[k] = 2 - k;
    dst[get_global_id(0)] = src[order[get_global_id(0)] & 3]; // want: uninitialized
}
