// The fourth lane of an int3 in memory is zero, and is not divided by.
kernel void int3_divisor_with_zero_padding(global const int3 *sizes, global int *dst)
{
    int3 q = (int3)(100) / sizes[get_global_id(0)];
    dst[get_global_id(0)] = q.x + q.y + q.z;
}
