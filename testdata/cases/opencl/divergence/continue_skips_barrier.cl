// Every work-item skips the barrier once, each in a different turn, so the counts agree.
kernel void continue_skips_barrier(global int *dst)
{
    for (int turn = 0; turn < 2; turn++) {
        if (turn == get_local_id(0))
            continue;
        dst[get_local_id(0)] += turn;
        barrier(CLK_GLOBAL_MEM_FENCE); // want: divergence
    }
}
