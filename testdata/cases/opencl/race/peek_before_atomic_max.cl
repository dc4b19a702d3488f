// A plain read decides whether an atomic maximum is worth trying; it is no compare-and-swap guess.
kernel void peek_before_atomic_max(global const int *src, volatile global int *top)
{
    int v = src[get_global_id(0)];
    if (v > *top) // want: data-race
        atomic_max(top, v); // want: data-race
}
