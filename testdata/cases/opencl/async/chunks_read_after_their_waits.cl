// Three chunks are copied to separate parts of a tile, and each is read at random, many times, after its wait.
kernel void chunks_read_after_their_waits(global const int *src, global const int *order, global int *total)
{
    local int tile[3 * 256];
    uint random = get_local_id(0) * 2654435761u;
    int sum = 0;
    for (int chunk = 0; chunk < 3; chunk++) {
        int at = order[chunk] * 256;
        event_t e = async_work_group_copy(tile + at, src + at, 256, 0);
        wait_group_events(1, &e);
        for (int i = 0; i < 1500; i++) {
            random = random * 1664525u + 1013904223u;
            sum += tile[at + (random >> 24)];
        }
    }
    atomic_add(total, sum);
}
