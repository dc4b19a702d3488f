// options: -cl-std=CL2.0
// A release store pairs with a relaxed load followed by a fence, and a fence and a relaxed store with an acquire load.
kernel void release_store_and_acquire_fence(global atomic_int *turn, global int *note)
{
    if (get_group_id(0) == 0) {
        *note = 4;
        atomic_store_explicit(turn, 1, memory_order_release, memory_scope_device);
        while (atomic_load_explicit(turn, memory_order_acquire, memory_scope_device) != 2)
            ;
        *note += 1;
    } else {
        while (atomic_load_explicit(turn, memory_order_relaxed, memory_scope_device) != 1)
            ;
        atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acquire, memory_scope_device);
        *note *= 10;
        atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_device);
        atomic_store_explicit(turn, 2, memory_order_relaxed, memory_scope_device);
    }
}
