// options: -cl-std=CL2.0
// Atomics of work-group scope update one counter from two groups.
kernel void counter_at_work_group_scope(global atomic_int *count)
{
    atomic_fetch_add_explicit(count, 1, memory_order_relaxed, memory_scope_work_group); // want: data-race
}
