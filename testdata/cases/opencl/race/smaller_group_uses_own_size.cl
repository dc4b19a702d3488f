// options: -cl-std=CL2.0
// The last, smaller group computes its base from its own size.
kernel void smaller_group_uses_own_size(global int *dst)
{
    dst[get_group_id(0) * get_local_size(0) + get_local_id(0)] = get_global_id(0); // want: data-race
}
