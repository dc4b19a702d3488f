// Flags packed in one byte are set by different work-items, each with a read and a write of the byte.
kernel void adjacent_bits_of_one_byte(global const int *src, global uchar *bits)
{
    int g = get_global_id(0);
    if (src[g] > 40)
        bits[g / 8] |= 1 << g % 8; // want: data-race
}
