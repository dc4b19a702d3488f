// options: -Xclang -cl-ext=+__cl_clang_bitfields
// Two work-items set different bit-fields of one byte.
#pragma OPENCL EXTENSION __cl_clang_bitfields : enable
typedef struct { uint visited : 1, queued : 1; } Marks;

kernel void bit_fields_share_a_byte(global Marks *marks)
{
    if (get_global_id(0) == 0)
        marks->visited = 1; // want: data-race
    else
        marks->queued = 1; // want: data-race
}
