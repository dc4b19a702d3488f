// options: -cl-std=CL2.0
// Data passes within each sub-group, the last a short one, and then between them.
#pragma OPENCL EXTENSION cl_khr_subgroups : enable

kernel void sub_group_then_group_barrier(global const int *src, global int *dst)
{
    local int tile[40], firsts[2];
    int l = get_local_id(0);
    tile[l] = src[l];
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    if (get_sub_group_local_id() == 0)
        firsts[get_sub_group_id()] = tile[l + get_sub_group_size() - 1];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (l < 2)
        dst[l] = firsts[1 - l];
}
