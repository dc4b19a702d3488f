// A check traps for some work-items, which then do not reach the division.
kernel void trap_on_bad_input(global const int *src, global int *dst)
{
    int d = src[get_global_id(0)];
    if (d == 0)
        __builtin_trap(); // want: trap
    dst[get_global_id(0)] = 100 / d;
}
