// The one quotient that overflows is no division by zero, and must not stop the run.
kernel void most_negative_over_minus_one(global const int *src, global int *dst)
{
    int q = src[0] / src[1];
    dst[0] = (q | 1) & 1;
}
