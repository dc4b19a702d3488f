// A division by zero that does not depend on its loop is in one that never runs.
kernel void invariant_division_in_empty_loop(global const int *counts, global int *dst)
{
    int n = counts[get_global_id(0)], sum = 0;
    for (int k = 0; k < n; k++)
        sum += 120 / n + 7 % n;
    dst[get_global_id(0)] = sum;
}
