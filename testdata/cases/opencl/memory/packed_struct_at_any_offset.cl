// A packed struct declares an alignment of one, for its fields and for copies.
typedef struct __attribute__((packed)) { uchar tag; ushort length; uint value; } Record;

kernel void packed_struct_at_any_offset(global const Record *records, global uint *dst)
{
    int g = get_global_id(0);
    Record r = records[g];
    dst[g] = r.tag + r.length + (records[g].value >> 24);
}
