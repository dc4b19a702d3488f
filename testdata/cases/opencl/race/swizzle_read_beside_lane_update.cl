// One work-item reads the colour of a pixel while another updates its alpha.
kernel void swizzle_read_beside_lane_update(global int4 *pixel, global int *dst)
{
    if (get_global_id(0) == 0) {
        int3 colour = pixel->xyz;
        dst[0] = colour.x + colour.y + colour.z + pixel->even.y;
    } else {
        pixel->w++;
        pixel->hi.y *= 2;
    }
}
