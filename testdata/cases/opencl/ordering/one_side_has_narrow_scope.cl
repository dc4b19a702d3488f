// options: -cl-std=CL2.0
// A device-scope atomic meets a work-group-scope one from another group.
kernel void one_side_has_narrow_scope(global atomic_int *count)
{
    if (get_group_id(0) == 0)
        atomic_fetch_add_explicit(count, 1, memory_order_relaxed, memory_scope_work_group); // want: data-race
    else
        atomic_fetch_add_explicit(count, 2, memory_order_relaxed, memory_scope_device); // want: data-race
}
