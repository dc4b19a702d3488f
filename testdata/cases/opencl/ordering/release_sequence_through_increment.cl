// options: -cl-std=CL2.0
// A third party's relaxed increment continues the writer's release sequence.
kernel void release_sequence_through_increment(global atomic_int *stage, global int *message, global int *dst)
{
    if (get_group_id(0) == 2) {
        *message = 7;
        atomic_store_explicit(stage, 1, memory_order_release, memory_scope_device);
    } else if (get_group_id(0) == 1) {
        while (atomic_load_explicit(stage, memory_order_relaxed, memory_scope_device) != 1)
            ;
        atomic_fetch_add_explicit(stage, 1, memory_order_relaxed, memory_scope_device);
    } else {
        while (atomic_load_explicit(stage, memory_order_relaxed, memory_scope_device) != 2)
            ;
        *dst = atomic_load_explicit(stage, memory_order_acquire, memory_scope_device) * *message;
    }
}
