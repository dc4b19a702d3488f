// The last turn of a pipeline starts no copy, and waits on the event that the turn before released.
kernel void event_waited_for_twice(global const int *src, global int *dst)
{
    local int tile[4];
    event_t e = 0;
    for (int turn = 0; turn < 2; turn++) {
        if (turn < 1)
            e = async_work_group_copy(tile, src, 4, 0);
        wait_group_events(1, &e); // want: async-copy
    }
    dst[get_local_id(0)] = tile[get_local_id(0)];
}
