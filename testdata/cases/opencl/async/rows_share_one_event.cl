// The copies of a loop are chained on one event, and a second event is waited for in the same list.
kernel void rows_share_one_event(global const int *src, global int *dst)
{
    local int tile[3][2], extra[2];
    event_t rows = 0;
    for (int row = 0; row < 3; row++)
        rows = async_work_group_copy(tile[row], src + 4 * row, 2, rows);
    event_t events[2] = {rows, async_work_group_copy(extra, src + 2, 2, 0)};
    wait_group_events(2, events);
    int l = get_local_id(0);
    dst[l] = tile[0][l] + tile[1][l] + tile[2][l] - extra[l];
}
