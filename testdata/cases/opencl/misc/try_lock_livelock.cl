// Waiters add to a semaphore and take it back for ever, since it starts out held.
kernel void try_lock_livelock(global int *held)
{
    while (atomic_inc(held) != 0) // want: hang
        atomic_dec(held);
}
