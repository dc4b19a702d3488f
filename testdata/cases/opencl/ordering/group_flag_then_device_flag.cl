// options: -cl-std=CL2.0
// Ordering passes through a local flag of work-group scope, and on through a global one.
kernel void group_flag_then_device_flag(global atomic_int *ready, global int *message, global int *dst)
{
    local atomic_int handed;
    if (get_local_id(0) == 0)
        atomic_init(&handed, 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_global_id(0) == 1) {
        *message = 7;
        atomic_work_item_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_work_group);
        atomic_store_explicit(&handed, 1, memory_order_relaxed, memory_scope_work_group);
    } else if (get_global_id(0) == 0) {
        while (!atomic_load_explicit(&handed, memory_order_relaxed, memory_scope_work_group))
            ;
        atomic_work_item_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_order_acquire, memory_scope_work_group);
        atomic_store_explicit(ready, 1, memory_order_release, memory_scope_device);
    } else if (get_global_id(0) == 3) {
        while (!atomic_load_explicit(ready, memory_order_acquire, memory_scope_device))
            ;
        *dst = *message;
    }
}
