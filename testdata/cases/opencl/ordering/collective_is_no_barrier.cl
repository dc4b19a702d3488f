// options: -cl-std=CL2.0
// A work-group reduction is relied on to order local memory.
kernel void collective_is_no_barrier(global const int *src, global int *dst)
{
    local int tile[8];
    int l = get_local_id(0);
    tile[l] = src[l]; // want: data-race
    int top = work_group_reduce_max(src[l]);
    dst[l] = top - tile[7 - l]; // want: data-race
}
