// options: -cl-std=CL2.0
// Fences that name only global memory pair up only through a global atomic. With both flags this is correct.
kernel void bug_global_fences_round_local_flag(global int *data, global int *unused, global int *out)
{
    local atomic_int flag;
    if (get_local_id(0) == 0)
        atomic_init(&flag, 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        *data = 7; // want: data-race
        atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_work_group);
        atomic_store_explicit(&flag, 1, memory_order_relaxed, memory_scope_work_group);
    } else if (get_local_id(0) == 63) {
        while (atomic_load_explicit(&flag, memory_order_relaxed, memory_scope_work_group) == 0)
            ;
        atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acquire, memory_scope_work_group);
        *out = *data; // want: data-race
    }
}
