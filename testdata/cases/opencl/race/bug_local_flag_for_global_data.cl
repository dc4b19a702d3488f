// options: -cl-std=CL2.0
// Release and acquire on a local object order only local memory.
kernel void bug_local_flag_for_global_data(global int *data, global int *unused, global int *out)
{
    local atomic_int flag;
    if (get_local_id(0) == 0)
        atomic_init(&flag, 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        *data = 7; // want: data-race
        atomic_store_explicit(&flag, 1, memory_order_release, memory_scope_work_group);
    } else if (get_local_id(0) == 63) {
        while (atomic_load_explicit(&flag, memory_order_acquire, memory_scope_work_group) == 0)
            ;
        *out = *data; // want: data-race
    }
}
