// A byte counts towards 300, so the state repeats every 256 turns.
kernel void byte_counter_never_reaches_limit(global int *dst, int n)
{
    for (uchar i = 0; i < n; i++) // want: hang
        dst[i] = i;
}
