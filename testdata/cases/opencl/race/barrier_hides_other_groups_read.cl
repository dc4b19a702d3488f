// The last group reads, meets at a barrier and writes; the first group's read is still unordered.
kernel void barrier_hides_other_groups_read(global int *epoch, global int *dst)
{
    dst[get_global_id(0)] = *epoch; // want: data-race
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (get_global_id(0) == 7)
        *epoch = 1; // want: data-race
}
