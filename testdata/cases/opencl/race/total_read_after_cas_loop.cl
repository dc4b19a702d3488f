// The guess of a compare-and-swap loop is excused, but a later read of the running total is not.
kernel void total_read_after_cas_loop(global int *total, global int *seen)
{
    int guess = 0, old;
    while ((old = atomic_cmpxchg(total, guess, guess + 3)) != guess) // want: data-race
        guess = old;
    seen[get_global_id(0)] = *total; // want: data-race
}
