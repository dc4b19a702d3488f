// options: -cl-std=CL2.0
// Odd and even groups guard the same total with different locks.
kernel void two_locks_for_one_total(global atomic_flag *locks, global int *total)
{
    global atomic_flag *lock = &locks[get_group_id(0) & 1];
    while (atomic_flag_test_and_set_explicit(lock, memory_order_acquire, memory_scope_device))
        ;
    *total += 1; // want: data-race
    atomic_flag_clear_explicit(lock, memory_order_release, memory_scope_device);
}
