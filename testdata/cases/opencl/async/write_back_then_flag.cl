// A group publishes its async write-back after the wait.
kernel void write_back_then_flag(global int *ready, global int *staged, global int *dst)
{
    local int tile[2];
    int l = get_local_id(0);
    if (get_group_id(0) == 0) {
        tile[l] = 5 + l;
        barrier(CLK_LOCAL_MEM_FENCE);
        event_t e = async_work_group_copy(staged, tile, 2, 0);
        wait_group_events(1, &e);
        if (l == 1) {
            mem_fence(CLK_GLOBAL_MEM_FENCE);
            atomic_xchg(ready, 1);
        }
    } else {
        while (!atomic_or(ready, 0))
            ;
        mem_fence(CLK_GLOBAL_MEM_FENCE);
        dst[l] = staged[1 - l];
    }
}
