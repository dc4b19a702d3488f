// The loop goes on whether or not the swap succeeded, so updates are lost.
kernel void run(global int *count)
{
    for (int i = 0; i < 4; i++) {
        int old = *count; // want: data-race
        atomic_cmpxchg(count, old, old + 1); // want: data-race
    }
}
