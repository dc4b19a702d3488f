// vstore_half converts an unset value on its way to global memory.
kernel void half_store_of_unset_float(global half *dst)
{
    float2 v;
    v.x = 1;
    vstore_half2(v, get_global_id(0), dst); // want: uninitialized
}
