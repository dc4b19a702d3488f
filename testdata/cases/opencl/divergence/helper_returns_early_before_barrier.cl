// An early return from a helper rejoins the others before the caller's barrier, in a do-while with a uniform break.
static int halve(int v)
{
    if (v & 1)
        return v;
    while (v > 6 && !(v & 1))
        v /= 2;
    return v;
}

kernel void helper_returns_early_before_barrier(global const int *src, global int *dst)
{
    local int tile[4];
    int l = get_local_id(0), turn = 0;
    do {
        tile[l] = halve(src[l]);
        barrier(CLK_LOCAL_MEM_FENCE);
        dst[l] += tile[3 - l];
        if (++turn == 2)
            break;
        barrier(CLK_LOCAL_MEM_FENCE);
    } while (true);
}
