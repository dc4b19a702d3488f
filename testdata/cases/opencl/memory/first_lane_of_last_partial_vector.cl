// Only the lanes that are named are accessed, so the last vector may be cut short.
kernel void first_lane_of_last_partial_vector(global const int4 *src, global int *dst)
{
    int g = get_global_id(0);
    dst[g] = src[g].x + src[g].y;
}
