// vstore3 writes three elements, so neighbours do not overlap.
kernel void vstore3_packs_tightly(global int *dst)
{
    int g = get_global_id(0);
    vstore3((int3)(g, 10 + g, 20 + g), g, dst);
}
