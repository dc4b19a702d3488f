// The loop stops at the largest int, and the i + 1 after it overflows. Equal sums are reported at the first.
kernel void run(global int *out, int first, int limit)
{
    int i = first, sum = 0;
    for (; i < limit; i++) // want: overflow
        sum ^= i;
    if (i + 1 > 0)
        out[get_global_id(0)] = sum;
}
