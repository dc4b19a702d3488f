// A header is copied whole out of a byte stream at an offset that its alignment does not allow.
typedef struct { int kind, length, flags; } Header;

kernel void struct_copied_from_odd_offset(global const uchar *stream, global int *dst)
{
    Header h = *(global const Header *)(stream + 2); // want: misaligned
    dst[0] = h.kind + h.length;
}
