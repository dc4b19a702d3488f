// In each round the work-items that write all write the same value. In the middle one only the first does.
kernel void same_value_rounds_with_a_lone_writer(global int *stage)
{
    for (int round = 0; round < 3; round++) {
        if (round != 1 || get_local_id(0) == 0)
            *stage = round + 1;
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
}
