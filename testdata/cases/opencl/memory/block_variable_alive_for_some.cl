// Some work-items leave a block early while the rest still use its variable through a pointer.
kernel void block_variable_alive_for_some(global const int *src, global int *dst)
{
    int g = get_global_id(0), total = 0;
    for (int k = 0; k < 4; k++) {
        int pair[2] = {src[g], k};
        int *p = pair;
        if (k == g)
            continue;
        if (k > g + 1)
            break;
        total += p[0] + p[1];
    }
    dst[g] = total;
}
