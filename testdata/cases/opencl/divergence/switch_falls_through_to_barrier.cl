// Cases enter a switch at different labels, and all fall through to one barrier.
kernel void switch_falls_through_to_barrier(global int *dst)
{
    local int tile[6];
    int l = get_local_id(0);
    tile[l] = 0;
    switch (l % 3) {
    case 0: tile[l] += 100;
    case 1: tile[l] += 10;
    default:
        tile[l] += l;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    dst[l] = tile[5 - l];
}
