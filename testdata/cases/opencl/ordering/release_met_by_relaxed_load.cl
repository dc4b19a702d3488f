// options: -cl-std=CL2.0
// The writer releases, but the reader never acquires.
kernel void release_met_by_relaxed_load(global atomic_int *ready, global int *message, global int *dst)
{
    if (get_group_id(0) == 1) {
        *message = 7; // want: data-race
        atomic_store_explicit(ready, 1, memory_order_release, memory_scope_device);
    } else {
        while (!atomic_load_explicit(ready, memory_order_relaxed, memory_scope_device))
            ;
        *dst = *message; // want: data-race
    }
}
