// A buffer's address is kept in a uint, which loses its upper half.
kernel void run(global int *out)
{
    uint address = (size_t)out;
    *(global int *)(size_t)address = 1; // want: invalid-pointer
}
