// options: -cl-std=CL2.0
// Atomics of sub-group scope update one counter from two sub-groups.
#pragma OPENCL EXTENSION cl_khr_subgroups : enable

kernel void sub_group_scope_across_sub_groups(global atomic_int *count)
{
    atomic_fetch_add_explicit(count, 1, memory_order_relaxed, memory_scope_sub_group); // want: data-race
}
