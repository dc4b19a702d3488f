// Work-items reach a barrier in the same turn of the inner loop, but in different turns of the outer one.
kernel void same_inner_turn_of_other_outer_turn(global int *dst)
{
    for (int outer = 0; outer < 2; outer++)
        for (int inner = 0; inner < (outer == get_local_id(0) ? 2 : 0); inner++) {
            dst[get_local_id(0)]++;
            barrier(CLK_GLOBAL_MEM_FENCE); // want: divergence
        }
}
