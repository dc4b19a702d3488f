// options: -cl-std=CL2.0
// The reader's fence comes before its wait, where it orders nothing.
kernel void acquire_fence_before_the_load(global atomic_int *ready, global int *message, global int *dst)
{
    if (get_group_id(0) == 0) {
        *message = 7; // want: data-race
        atomic_store_explicit(ready, 1, memory_order_release, memory_scope_device);
    } else {
        atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acquire, memory_scope_device);
        while (!atomic_load_explicit(ready, memory_order_relaxed, memory_scope_device))
            ;
        *dst = *message; // want: data-race
    }
}
