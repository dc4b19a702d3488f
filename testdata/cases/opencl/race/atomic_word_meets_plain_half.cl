// A counter is bumped atomically while its upper half is read plainly.
kernel void atomic_word_meets_plain_half(global uint *counter, global int *dst)
{
    if (get_global_id(0) < 3)
        atomic_add(counter, 1); // want: data-race
    else
        dst[0] = ((global ushort *)counter)[1]; // want: data-race
}
