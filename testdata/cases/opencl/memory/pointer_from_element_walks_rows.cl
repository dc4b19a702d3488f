// A pointer taken from one element of a row is bounded by the whole array, also when a helper subscripts it.
static int sum_of(const int *values, int n)
{
    int sum = 0;
    for (int k = 0; k < n; k++)
        sum += values[k];
    return sum;
}

kernel void pointer_from_element_walks_rows(global int *dst)
{
    int grid[3][2] = {{1, 2}, {3, 4}, {5, 6}};
    int g = get_global_id(0);
    dst[g] = sum_of(&grid[0][1], g + 2) + (&grid[0][1])[g + 1];
}
