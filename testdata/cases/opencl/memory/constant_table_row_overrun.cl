// The first row of a constant table is subscripted past its end.
constant int weights[2][3] = {{1, 2, 3}, {4, 5, 6}};

kernel void constant_table_row_overrun(global int *dst)
{
    dst[get_global_id(0)] = weights[0][get_global_id(0)]; // want: out-of-bounds
}
