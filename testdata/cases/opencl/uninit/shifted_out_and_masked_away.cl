// The unset bytes of a word are shifted out, masked off, forced to one or cut by a conversion.
kernel void shifted_out_and_masked_away(global const uchar *src, global uint *dst)
{
    union { uint word; uchar bytes[4]; } u;
    u.bytes[0] = src[0];
    dst[0] = u.word << 24;
    dst[1] = u.word & 0xff;
    dst[2] = u.word | 0xffffff00;
    dst[3] = (uchar)u.word;
    dst[4] = rotate(u.word, 8u) >> 8 & 0xff;
    dst[5] = (u.word + 3) & 0xff;
}
