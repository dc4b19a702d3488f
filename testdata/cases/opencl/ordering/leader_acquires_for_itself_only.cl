// options: -cl-std=CL2.0
// The leader waits for the flag, but the barrier that holds back its group names only local memory.
kernel void leader_acquires_for_itself_only(global atomic_int *ready, global int *message, global int *dst)
{
    if (get_global_id(0) == 0) {
        *message = 7; // want: data-race
        atomic_store(ready, 1);
    }
    if (get_group_id(0) == 0)
        return;
    if (get_local_id(0) == 0)
        while (!atomic_load(ready))
            ;
    work_group_barrier(CLK_LOCAL_MEM_FENCE);
    dst[get_local_id(0)] = *message; // want: data-race
}
