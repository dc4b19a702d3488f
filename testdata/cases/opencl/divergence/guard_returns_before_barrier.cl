// The bounds guard returns before a barrier; only the last group is affected, and its races are not reported.
kernel void guard_returns_before_barrier(global const int *src, global int *dst, int n)
{
    local int tile[4];
    int g = get_global_id(0), l = get_local_id(0);
    tile[l] = 0;
    if (g >= n)
        return;
    tile[l] = src[g];
    barrier(CLK_LOCAL_MEM_FENCE); // want: divergence
    dst[g] = tile[3 - l];
}
