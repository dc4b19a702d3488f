// A private pointer carries a tag in its low bit through an integer.
kernel void tagged_private_pointer(global int *dst)
{
    int g = get_global_id(0), cells[2] = {10 + g, 20 + g};
    uintptr_t tagged = (uintptr_t)&cells[g & 1] | 1;
    dst[g] = *(int *)(tagged & ~(uintptr_t)1) + (tagged & 1);
}
