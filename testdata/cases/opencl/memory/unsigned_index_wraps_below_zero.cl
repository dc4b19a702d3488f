// An unsigned index minus one wraps to four thousand million, not to the element before.
kernel void unsigned_index_wraps_below_zero(global const int *src, global int *dst)
{
    uint g = get_global_id(0);
    global const int *inner = src + 1;
    dst[g] = inner[g - 1]; // want: out-of-bounds
}
