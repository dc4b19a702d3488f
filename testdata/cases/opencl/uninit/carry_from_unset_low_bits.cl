// A sum's carry brings unset low bits into the defined high half.
kernel void carry_from_unset_low_bits(global uint *dst)
{
    union { uint word; ushort halves[2]; } u;
    u.halves[1] = 5;
    dst[0] = (u.word + 0x8000) >> 16; // want: uninitialized
}
