// options: -cl-std=CL2.0
// The last, smaller group sums a whole tile that it filled only in part.
kernel void smaller_group_reads_full_tile(global const int *src, global int *dst)
{
    local int tile[4];
    tile[get_local_id(0)] = src[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        dst[get_group_id(0)] = tile[0] + tile[1] + tile[2] + tile[3]; // want: uninitialized
}
