// Pointers to the end of a row and of the whole array only bound a loop.
kernel void end_pointer_of_row(global const int *src, global int *dst)
{
    int g = get_global_id(0), grid[2][3], sum = 0;
    for (int *p = &grid[0][0]; p != &grid[1][3]; p++)
        *p = src[g] + ++sum;
    sum = 0;
    for (int *p = grid[g & 1]; p != &grid[g & 1][3]; p++)
        sum += *p;
    dst[g] = sum;
}
