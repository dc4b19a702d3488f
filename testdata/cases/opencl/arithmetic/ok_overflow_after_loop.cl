// The loop stops at the largest int, so its own i++ never overflows. What comes after it only tests i.
kernel void run(global int *out, int first, int limit)
{
    int i = first, sum = 0;
    for (; i < limit; i++)
        sum ^= i;
    if (i >= 0)
        out[get_global_id(0)] = sum;
}
