// The address of local memory fits a uint. A buffer's is cut, in a union with a pointer, and never followed.
kernel void run(global int *out)
{
    local int cell;
    uint address = (size_t)&cell;
    *(local int *)(size_t)address = 7;
    out[0] = cell;

    union { global int *pointer; ulong bits; } word;
    word.pointer = out;
    word.bits = (uint)word.bits;
    out[1] = word.bits >> 32;
}
