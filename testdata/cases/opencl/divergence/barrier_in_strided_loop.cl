// A strided loop with a barrier runs once more for the first work-items.
kernel void barrier_in_strided_loop(global int *dst, int n)
{
    for (int i = get_local_id(0); i < n; i += get_local_size(0)) {
        dst[i] = i;
        barrier(CLK_GLOBAL_MEM_FENCE); // want: divergence
    }
}
