// options: -cl-std=CL2.0
// Only the leader sets the value that is broadcast.
kernel void broadcast_ignores_others_values(global const int *src, global int *dst)
{
    local int bases[3];
    if (get_local_id(0) == 0)
        bases[0] = src[get_group_id(0)];
    dst[get_global_id(0)] = work_group_broadcast(bases[get_local_id(0)], 0) + get_local_id(0);
}
