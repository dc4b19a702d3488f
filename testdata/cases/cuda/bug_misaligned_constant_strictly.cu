// flags: --strict
// A table of bytes promises no alignment, and is read as words.
__constant__ unsigned char table[8] = {1, 2, 3, 4, 5, 6, 7, 8};

extern "C" __global__ void run(int *out)
{
    out[threadIdx.x] = ((const int *)table)[threadIdx.x % 2]; // want: misaligned
}
