// volatile stands in for the reader's fence only; the writer has none.
kernel void volatile_write_is_no_fence(global int *ready, volatile global int *message, global int *dst)
{
    if (get_group_id(0) == 0) {
        *message = 7; // want: data-race
        atomic_xchg(ready, 1);
    } else {
        while (!atomic_or(ready, 0))
            ;
        mem_fence(CLK_GLOBAL_MEM_FENCE);
        *dst = *message; // want: data-race
    }
}
