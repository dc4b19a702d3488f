// A word and one of its bytes are stored with the same contents.
kernel void wide_and_narrow_same_bytes(global uint *word)
{
    if (get_global_id(0) == 0)
        *word = 0x04030201;
    else
        ((global uchar *)word)[get_global_id(0)] = get_global_id(0) + 1;
}
