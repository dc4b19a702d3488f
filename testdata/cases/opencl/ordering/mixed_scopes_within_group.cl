// options: -cl-std=CL2.0
// Within one group, work-group and device scope both cover the two sides.
kernel void mixed_scopes_within_group(global atomic_int *counts)
{
    if (get_local_id(0) & 1)
        atomic_fetch_add_explicit(&counts[get_group_id(0)], 1, memory_order_relaxed, memory_scope_work_group);
    else
        atomic_fetch_add_explicit(&counts[get_group_id(0)], 10, memory_order_relaxed, memory_scope_device);
}
