// A fence waits for no one.
kernel void mem_fence_in_place_of_barrier(global const int *src, global int *dst)
{
    local int tile[4];
    int l = get_local_id(0);
    tile[l] = src[l]; // want: data-race
    mem_fence(CLK_LOCAL_MEM_FENCE);
    dst[l] = tile[3 - l]; // want: data-race
}
