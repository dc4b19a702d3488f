// options: -cl-std=CL2.0
// Each group waits for the other's flag before it sets its own.
kernel void groups_wait_for_each_other(global atomic_int *flags)
{
    if (get_local_id(0) == 0) {
        while (!atomic_load(&flags[1 - get_group_id(0)])) // want: hang
            ;
        atomic_store(&flags[get_group_id(0)], 1);
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
}
