// flags: --strict
// A table of bytes promises no alignment, and is read as words.
__constant__ unsigned char table[16] = {1, 2, 3};

extern "C" __global__ void run(int *out)
{
    out[threadIdx.x] = ((const int *)table)[threadIdx.x]; // want: misaligned
}
