// The work-items of a group pass different flags to one barrier.
kernel void barrier_flags_differ(global int *dst)
{
    dst[get_local_id(0)] = 1;
    barrier(get_local_id(0) == 0 ? CLK_GLOBAL_MEM_FENCE : CLK_LOCAL_MEM_FENCE); // want: divergence
}
