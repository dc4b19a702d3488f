// Each work-item rewrites its pixel, changing only y. Its neighbour writes y's first value.
kernel void same_value_in_one_byte_of_a_rewritten_vector(global uchar4 *pixels, global const uchar *in)
{
    int g = get_global_id(0);
    uchar v = in[g];
    for (int pass = 0; pass < 2; pass++)
        pixels[g] = (uchar4)(v, (uchar)(v + pass), v, v); // want: data-race
    pixels[g ^ 1].y = v; // want: data-race
}
