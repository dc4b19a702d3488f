// options: -cl-std=CL2.0
// A wait ends on a failed compare-exchange, whose order is relaxed.
kernel void failed_exchange_does_not_acquire(global atomic_int *ready, global int *message, global int *dst)
{
    if (get_group_id(0) == 0) {
        *message = 7; // want: data-race
        atomic_store_explicit(ready, 1, memory_order_release, memory_scope_device);
    } else {
        int expected = 0;
        while (atomic_compare_exchange_strong_explicit(ready, &expected, 0, memory_order_acquire, memory_order_relaxed, memory_scope_device))
            ;
        *dst = *message; // want: data-race
    }
}
