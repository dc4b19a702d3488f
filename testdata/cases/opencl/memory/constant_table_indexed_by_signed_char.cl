// A signed byte indexes a constant table, below its start.
constant uchar classes[8] = {0, 1, 1, 2, 2, 2, 3, 3};

kernel void constant_table_indexed_by_signed_char(global const char *text, global int *dst)
{
    int g = get_global_id(0);
    dst[g] = classes[text[g] % 8]; // want: out-of-bounds
}
