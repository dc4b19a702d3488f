// flags: --strict
// Every work-item clears the same local counter.
kernel void same_value_writers_strict(global int *dst)
{
    local int count;
    count = 0; // want: data-race
    barrier(CLK_LOCAL_MEM_FENCE);
    dst[get_global_id(0)] = count;
}
