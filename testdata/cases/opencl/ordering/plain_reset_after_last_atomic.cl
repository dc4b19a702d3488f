// options: -cl-std=CL2.0
// The last to arrive resets the counter with a plain store, ordered after every increment.
kernel void plain_reset_after_last_atomic(global atomic_int *arrived, global int *dst)
{
    if (atomic_fetch_add_explicit(arrived, 1, memory_order_acq_rel, memory_scope_device) == get_global_size(0) - 1) {
        atomic_init(arrived, 0);
        *dst = 1;
    }
}
