// An overrun of an unset private array is one bug: its value is no uninitialised one.
kernel void bad_read_gives_defined_zero(global int *dst, int at)
{
    int scratch[4];
    if (scratch[at] == 0) // want: out-of-bounds
        dst[0] = 1;
}
