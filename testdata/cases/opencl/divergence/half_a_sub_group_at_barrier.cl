// options: -cl-std=CL2.0
// The branch around a sub-group barrier assumes sub-groups of 16.
#pragma OPENCL EXTENSION cl_khr_subgroups : enable

kernel void half_a_sub_group_at_barrier(global int *dst)
{
    if (get_local_id(0) < 16) {
        dst[get_local_id(0)] = 1;
        sub_group_barrier(CLK_GLOBAL_MEM_FENCE); // want: divergence
    }
}
