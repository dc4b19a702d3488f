// options: -cl-std=CL2.0
// A lock in local memory, taken by compare-exchange with a relaxed failure order, guards a local total.
kernel void local_lock_by_compare_exchange(global const int *src, global int *dst)
{
    local atomic_int lock;
    local int total;
    if (get_local_id(0) == 0) {
        atomic_init(&lock, 0);
        total = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    int expected = 0;
    while (!atomic_compare_exchange_weak_explicit(&lock, &expected, 1, memory_order_acquire, memory_order_relaxed, memory_scope_work_group))
        expected = 0;
    total += src[get_global_id(0)];
    atomic_store_explicit(&lock, 0, memory_order_release, memory_scope_work_group);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        dst[get_group_id(0)] = total;
}
