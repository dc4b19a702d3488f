// Each group reads what it is still copying out, between scattered writes that nobody else touches.
kernel void write_back_read_with_no_wait(global int *dst, global const int *places)
{
    local int tile[256];
    uint l = get_local_id(0), base = get_group_id(0) * 512;
    tile[l] = l;
    barrier(CLK_LOCAL_MEM_FENCE);
    async_work_group_copy(dst + base, tile, 256, 0); // want: async-copy, data-race
    dst[base + 256 + places[l]] = 1;
    int copied = dst[base + l]; // want: data-race
    dst[base + 256 + places[l]] = copied;
}
