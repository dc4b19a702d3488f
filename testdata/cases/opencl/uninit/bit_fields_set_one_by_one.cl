// options: -Xclang -cl-ext=+__cl_clang_bitfields
// The bit-fields of a fresh struct are set in turn and read back, with the spare bits left unset.
#pragma OPENCL EXTENSION __cl_clang_bitfields : enable
typedef struct { uint kind : 3; int delta : 7; uint live : 1; } Token;

kernel void bit_fields_set_one_by_one(global int *dst)
{
    int g = get_global_id(0);
    Token t;
    t.kind = g;
    t.delta = -g;
    t.live = g & 1;
    t.delta--;
    dst[g] = t.live ? t.delta : (int)t.kind;
}
