// Two local buffers are swapped through pointers at each step.
kernel void ping_pong_pointers_swapped(global const int *src, global int *dst)
{
    local int a[8], b[8];
    local int *from = a, *to = b;
    int l = get_local_id(0);
    from[l] = src[l];
    for (int step = 1; step < 8; step *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        to[l] = from[l] + (l >= step ? from[l - step] : 0);
        local int *t = from;
        from = to;
        to = t;
    }
    dst[l] = from[l];
}
