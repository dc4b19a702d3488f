// Work-items swap global pointers through local memory; one of the two buffers is shorter.
kernel void pointer_table_in_local_memory(global const int *longer, global const int *shorter, global int *dst)
{
    global const int *local rows[4];
    int l = get_local_id(0);
    rows[l] = l < 3 ? longer : shorter;
    barrier(CLK_LOCAL_MEM_FENCE);
    dst[l] = rows[3 - l][5]; // want: out-of-bounds
}
