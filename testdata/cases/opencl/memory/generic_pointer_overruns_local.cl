// options: -cl-std=CL2.0
// A helper for any address space is given the global buffer's length for a local one.
static void clear(int *cells, int n)
{
    for (int k = 0; k < n; k++)
        cells[k] = 0; // want: out-of-bounds
}

kernel void generic_pointer_overruns_local(global int *dst, int n)
{
    local int a[4], b[4];
    clear(b, 4);
    clear(n > 4 ? (int *)a : (int *)dst, n);
    dst[0] = b[0];
}
