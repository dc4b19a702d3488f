// Work-items leave nested loops by goto at different times, and meet at each turn's barrier.
kernel void uneven_inner_loop_with_goto(global const int *src, global int *dst)
{
    local int found[4];
    int l = get_local_id(0), total = 0;
    for (int turn = 0; turn < 2; turn++) {
        int a, b;
        for (a = 0; a < 11; a++)
            for (b = 0; b < 10; b++)
                if (10 * a + b == src[4 * turn + l])
                    goto done;
    done:
        found[l] = a + b;
        barrier(CLK_LOCAL_MEM_FENCE);
        total += found[3 - l];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    dst[l] = total;
}
