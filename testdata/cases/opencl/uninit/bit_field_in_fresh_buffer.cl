// options: -Xclang -cl-ext=+__cl_clang_bitfields
// Bit-fields are set in an uninitialised output; each store writes back its neighbours' bits unchanged.
#pragma OPENCL EXTENSION __cl_clang_bitfields : enable
typedef struct { uint low : 12, high : 20; } Pair;

kernel void bit_field_in_fresh_buffer(global Pair *pairs)
{
    int g = get_global_id(0);
    pairs[g].low = g;
    pairs[g].high = 1;
}
