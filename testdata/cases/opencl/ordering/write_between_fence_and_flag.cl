// A second write slips in after the fence.
kernel void write_between_fence_and_flag(global int *ready, global int *message, global int *dst)
{
    if (get_group_id(0) == 0) {
        message[0] = 1;
        mem_fence(CLK_GLOBAL_MEM_FENCE);
        message[1] = 2; // want: data-race
        atomic_xchg(ready, 1);
    } else {
        while (!atomic_or(ready, 0))
            ;
        mem_fence(CLK_GLOBAL_MEM_FENCE);
        dst[0] = message[0];
        dst[1] = message[1]; // want: data-race
    }
}
