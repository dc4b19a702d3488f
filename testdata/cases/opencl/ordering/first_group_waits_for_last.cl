// options: -cl-std=CL2.0
// The first group waits for the last, which answers and then waits for a reply.
kernel void first_group_waits_for_last(global atomic_int *turn, global int *note)
{
    if (get_group_id(0) == 0) {
        while (atomic_load_explicit(turn, memory_order_acquire, memory_scope_device) != 1)
            ;
        *note *= 3;
        atomic_store_explicit(turn, 2, memory_order_release, memory_scope_device);
    } else if (get_group_id(0) == get_num_groups(0) - 1) {
        *note = 5;
        atomic_store_explicit(turn, 1, memory_order_release, memory_scope_device);
        while (atomic_load_explicit(turn, memory_order_acquire, memory_scope_device) != 2)
            ;
        *note += 1;
    }
}
