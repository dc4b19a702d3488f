// The halo of a 2D tile is loaded after the barrier.
kernel void tile_corner_loaded_in_2d(global const int *src, global int *dst)
{
    local int tile[3][4];
    int x = get_local_id(0), y = get_local_id(1);
    tile[y][x] = src[y * 4 + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (x == 0)
        tile[y][3] = src[y * 4 + 3]; // want: data-race
    dst[y * 3 + x] = tile[y][x] + tile[y][x + 1]; // want: data-race
}
