// A relaxation flips between two states, with stores and barriers in each turn.
kernel void barrier_loop_oscillates(global int *dst)
{
    local int cells[2];
    int l = get_local_id(0);
    cells[l] = l;
    barrier(CLK_LOCAL_MEM_FENCE);
    while (cells[0] != cells[1]) { // want: hang
        int other = cells[1 - l];
        barrier(CLK_LOCAL_MEM_FENCE);
        cells[l] = other;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    dst[l] = cells[l];
}
