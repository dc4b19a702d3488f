// options: -Xclang -cl-ext=+__cl_clang_bitfields
// A struct whose bit-fields are all set is stored whole; its spare bits are padding.
#pragma OPENCL EXTENSION __cl_clang_bitfields : enable
typedef struct { uint kind : 3, level : 9; } Token;

kernel void bit_field_struct_to_global(global Token *tokens, global int *dst)
{
    int g = get_global_id(0);
    Token t;
    t.kind = g;
    t.level = 100 + g;
    tokens[g] = t;
    dst[g] = tokens[g].level + tokens[g].kind;
}
