// A union is stored whole; the bytes past its longest member are padding.
typedef union { char text[5]; int number; } Padded;

kernel void union_with_tail_padding(global Padded *cells, global int *dst)
{
    Padded p;
    for (int k = 0; k < 5; k++)
        p.text[k] = k + 1;
    cells[0] = p;
    dst[0] = cells[0].text[4];
}
