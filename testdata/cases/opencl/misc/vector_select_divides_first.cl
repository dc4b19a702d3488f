// A vector's ?: evaluates both sides, so it does not guard a division.
kernel void vector_select_divides_first(global const int2 *counts, global int2 *dst)
{
    int2 n = counts[get_global_id(0)];
    dst[get_global_id(0)] = n != 0 ? 100 / n : 0; // want: division-by-zero
}
