// A column index one too large stays inside the tile, but leaves its row.
kernel void row_subscript_reaches_next_row(global const int *src, global int *dst)
{
    local int tile[5][4];
    int x = get_local_id(0), y = get_local_id(1);
    tile[y][x] = tile[4][x] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    dst[y * 4 + x] = tile[y][x + 1] + src[x]; // want: out-of-bounds
}
