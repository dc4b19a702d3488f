// vload4 and vstore4 work at any element's address.
kernel void vload_needs_only_element_alignment(global const int *src, global int *dst)
{
    int g = get_global_id(0);
    vstore4(vload4(g, src + 1), g, dst + 3);
}
