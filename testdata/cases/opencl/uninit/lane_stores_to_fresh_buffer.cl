// The lanes of an uninitialised output are written one at a time, and then read.
kernel void lane_stores_to_fresh_buffer(global int2 *dst)
{
    int g = get_global_id(0);
    dst[g].x = g;
    dst[g].y = dst[g].x + 5;
    dst[g] *= 2;
}
