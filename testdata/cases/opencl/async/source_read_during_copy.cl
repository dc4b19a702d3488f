// Reading what a copy also only reads is fine.
kernel void source_read_during_copy(global const int *src, global int *dst)
{
    local int tile[4];
    event_t e = async_work_group_copy(tile, src, 4, 0);
    int mine = src[get_local_id(0)];
    wait_group_events(1, &e);
    dst[get_local_id(0)] = mine - tile[3 - get_local_id(0)];
}
