// A local arena is cut into three ints and then longs, with no rounding between them.
kernel void long_carved_from_local_bytes(local uchar *arena, global long *dst)
{
    local long *sums = (local long *)(arena + 3 * sizeof(int));
    sums[get_local_id(0)] = get_local_id(0); // want: misaligned
    dst[get_local_id(0)] = 0;
}
