// Reads of even cells and writes of odd ones cover the same range of one buffer.
kernel void interleaved_strides_never_meet(global int *cells)
{
    int g = get_global_id(0);
    cells[2 * g + 1] = cells[2 * (5 - g)] + cells[2 * g] + g;
}
