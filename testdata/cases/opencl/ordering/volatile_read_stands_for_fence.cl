// The reader has no fence, but reads the message as volatile after the atomic.
kernel void volatile_read_stands_for_fence(global int *ready, volatile global int *message, global int *dst)
{
    if (get_group_id(0) == 1) {
        *message = 7;
        mem_fence(CLK_GLOBAL_MEM_FENCE);
        atomic_xchg(ready, 1);
    } else {
        while (!atomic_or(ready, 0))
            ;
        *dst = *message;
    }
}
