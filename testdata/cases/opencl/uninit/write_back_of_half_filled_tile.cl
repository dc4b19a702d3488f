// An async copy carries unset local cells to global memory.
kernel void write_back_of_half_filled_tile(global int *dst)
{
    local int tile[8];
    tile[get_local_id(0)] = get_local_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    event_t e = async_work_group_copy(dst, tile, 8, 0); // want: uninitialized
    wait_group_events(1, &e);
}
