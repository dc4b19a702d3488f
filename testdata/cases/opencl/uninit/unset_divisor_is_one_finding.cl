// An unset divisor gives an unset quotient; it is not known to be zero.
kernel void unset_divisor_is_one_finding(global int *dst)
{
    int n;
    dst[0] = 100 / n; // want: uninitialized
}
