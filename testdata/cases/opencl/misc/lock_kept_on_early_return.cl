// A return inside the critical section keeps the lock, and the others exchange for ever.
kernel void lock_kept_on_early_return(global int *lock, global int *total)
{
    while (atomic_xchg(lock, 1)) // want: hang
        ;
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    if (*total >= 2)
        return;
    *total += 1;
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    atomic_xchg(lock, 0);
}
