// Each row of a 2D group has a barrier of its own.
kernel void barrier_in_each_switch_case(global int *dst)
{
    int i = get_local_id(1) * 2 + get_local_id(0);
    switch (get_local_id(1)) {
    case 0:
        dst[i] = 1;
        barrier(CLK_GLOBAL_MEM_FENCE); // want: divergence
        break;
    default:
        dst[i] = 2;
        barrier(CLK_GLOBAL_MEM_FENCE); // want: divergence
    }
}
