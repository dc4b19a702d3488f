// Of two barriers between a write and a read, one with the right flag is enough.
kernel void later_barrier_has_right_flag(global const int *src, global int *scratch, global int *dst)
{
    local int tile[4];
    int l = get_local_id(0), base = get_group_id(0) * 4;
    tile[l] = src[base + l];
    scratch[base + l] = l;
    barrier(CLK_GLOBAL_MEM_FENCE);
    int other = scratch[base + 3 - l];
    barrier(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    dst[base + l] = tile[other];
}
