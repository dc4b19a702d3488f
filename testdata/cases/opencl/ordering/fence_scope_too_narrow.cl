// options: -cl-std=CL2.0
// The writer's fence has work-group scope, and the reader is in another group.
kernel void fence_scope_too_narrow(global atomic_int *ready, global int *message, global int *dst)
{
    if (get_group_id(0) == 0) {
        *message = 7; // want: data-race
        atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_work_group);
        atomic_store_explicit(ready, 1, memory_order_relaxed, memory_scope_device);
    } else {
        while (!atomic_load_explicit(ready, memory_order_acquire, memory_scope_device))
            ;
        *dst = *message; // want: data-race
    }
}
