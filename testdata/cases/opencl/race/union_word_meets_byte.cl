// One work-item writes a union's last byte while another reads the whole word.
typedef union { uint word; uchar bytes[4]; } Pixel;

kernel void union_word_meets_byte(global Pixel *p, global uint *dst)
{
    if (get_global_id(0) == 1)
        p->bytes[3] = 255; // want: data-race
    else
        dst[0] = p->word; // want: data-race
}
