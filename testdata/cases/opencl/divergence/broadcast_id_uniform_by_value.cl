// options: -cl-std=CL2.0
// The id of a broadcast is loaded by each work-item, and is the same within each sub-group.
#pragma OPENCL EXTENSION cl_khr_subgroups : enable

kernel void broadcast_id_uniform_by_value(global const int *src, global const int *leaders, global int *dst)
{
    int l = get_local_id(0);
    int v = sub_group_broadcast(src[l], leaders[l / 32]);
    if (l % 32 == 7)
        dst[l / 32] = v;
}
