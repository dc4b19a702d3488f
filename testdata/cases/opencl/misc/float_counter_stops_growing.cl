// A float counter stops at 2^24, short of its limit.
kernel void float_counter_stops_growing(global float *dst, float start)
{
    float x = start;
    while (x < 2e7f) // want: hang
        x += 1;
    dst[0] = x;
}
