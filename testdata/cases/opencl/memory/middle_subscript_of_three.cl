// The middle subscript of a private three-dimensional array is swapped with the last.
kernel void middle_subscript_of_three(global int *dst)
{
    int cube[2][2][3] = {{{1, 2, 3}, {4, 5, 6}}, {{7, 8, 9}, {10, 11, 12}}};
    int g = get_global_id(0);
    dst[g] = cube[0][g][1]; // want: out-of-bounds
}
