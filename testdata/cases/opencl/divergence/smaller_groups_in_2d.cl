// options: -cl-std=CL2.0
// Barriers and reductions count only the work-items that the smaller edge groups have.
kernel void smaller_groups_in_2d(global int *sizes)
{
    int n = work_group_reduce_add(1);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_linear_id() == n - 1)
        sizes[get_group_id(1) * get_num_groups(0) + get_group_id(0)] = n;
}
