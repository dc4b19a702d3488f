// options: -cl-std=CL2.0
// Two readers hold a lock together; the writer's acquire must follow both of their releases.
kernel void readers_share_a_lock(global atomic_int *readers_left, global int *cell, global int *dst)
{
    if (get_group_id(0) < 2) {
        dst[get_group_id(0)] = *cell;
        atomic_fetch_sub_explicit(readers_left, 1, memory_order_release, memory_scope_device);
    } else {
        while (atomic_load_explicit(readers_left, memory_order_acquire, memory_scope_device))
            ;
        *cell = 9;
    }
}
