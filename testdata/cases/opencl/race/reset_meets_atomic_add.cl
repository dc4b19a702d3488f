// A plain store resets a counter that others add to atomically.
kernel void reset_meets_atomic_add(global int *count)
{
    if (get_global_id(0) == 0)
        *count = 0; // want: data-race
    atomic_add(count, 1); // want: data-race
}
