// A helper takes a pointer to rows of four, and reads a fifth column.
static int trace(local int (*m)[4], int n)
{
    int sum = 0;
    for (int k = 0; k < n; k++)
        sum += m[k][k + 2]; // want: out-of-bounds
    return sum;
}

kernel void pointer_to_row_overrun(global int *dst)
{
    local int m[4][4];
    for (int k = 0; k < 16; k++)
        m[k / 4][k % 4] = k;
    dst[0] = trace(m, 3);
}
