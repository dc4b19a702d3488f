// options: -cl-std=CL2.0
// Every work-item takes a ticket and waits for its turn, neighbours in one group included.
kernel void ticket_lock_for_every_item(global atomic_uint *next, global atomic_uint *serving, global int *total)
{
    uint ticket = atomic_fetch_add_explicit(next, 1, memory_order_relaxed, memory_scope_device);
    while (atomic_load_explicit(serving, memory_order_acquire, memory_scope_device) != ticket)
        ;
    *total += get_global_id(0);
    atomic_store_explicit(serving, ticket + 1, memory_order_release, memory_scope_device);
}
