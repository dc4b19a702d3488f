// Two work-items increment a cell plainly; in lockstep they store the same value, but each has read it.
kernel void same_value_by_chance_of_increment(global int *dst)
{
    local int count;
    if (get_local_id(0) == 0)
        count = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    count++; // want: data-race
    barrier(CLK_LOCAL_MEM_FENCE);
    dst[get_local_id(0)] = count;
}
