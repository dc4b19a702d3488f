// Slabs of a 3D range are placed one plane too close.
kernel void groups_overlap_by_one_in_z(global int *dst)
{
    int z = get_group_id(2) * (get_local_size(2) - 1) + get_local_id(2);
    dst[(z * 2 + get_global_id(1)) * 3 + get_global_id(0)] = get_group_id(2); // want: data-race
}
