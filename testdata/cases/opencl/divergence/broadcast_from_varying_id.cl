// options: -cl-std=CL2.0
// A broadcast is used as a shuffle.
kernel void broadcast_from_varying_id(global const int *src, global int *dst)
{
    int l = get_local_id(0);
    dst[l] = work_group_broadcast(src[l], l ^ 1); // want: divergence
}
