// Work-items in different groups own different bytes of one word.
kernel void bytes_of_one_word_kept_apart(global uint *words)
{
    global uchar *bytes = (global uchar *)words;
    int g = get_global_id(0);
    bytes[g % 2 * 4 + g / 2] += g + 1;
}
