// A flag, not the swap's own result, ends the loop.
kernel void run(global int *count)
{
    bool done = false;
    while (!done) {
        int old = *count;
        if (atomic_cmpxchg(count, old, old + 1) == old)
            done = true;
    }
}
