// A shared array of char starts at an odd address, which the kernel sees and rounds up.
#include <assert.h>

__device__ double *aligned(char *bytes) { return (double *)(((size_t)bytes + 7) & ~(size_t)7); }

extern "C" __global__ void run(double *out)
{
    __shared__ char flag;
    __shared__ char room[39];
    char own[15];
    int t = threadIdx.x;
    if (t == 0)
        flag = 1;
    assert((size_t)room % 8 == 1);
    *aligned(own) = t;
    aligned(room)[t] = *aligned(own);
    __syncthreads();
    out[t] = aligned(room)[3 - t] + aligned(room)[0] + flag;
}
