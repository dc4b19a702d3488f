// One lane of a vector of periods is zero.
kernel void remainder_by_one_zero_lane(global const ushort4 *periods, global ushort4 *dst)
{
    dst[get_global_id(0)] = (ushort4)(1000) % periods[get_global_id(0)]; // want: division-by-zero
}
