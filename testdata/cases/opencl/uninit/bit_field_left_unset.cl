// options: -Xclang -cl-ext=+__cl_clang_bitfields
// One bit-field of three is forgotten.
#pragma OPENCL EXTENSION __cl_clang_bitfields : enable
typedef struct { uint kind : 3, live : 1, level : 4; } Token;

kernel void bit_field_left_unset(global int *dst)
{
    Token t;
    t.kind = 1;
    t.level = 2;
    if (t.live) // want: uninitialized
        dst[0] = t.kind;
}
