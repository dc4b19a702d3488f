// The mask names just the upper half of the wavefront.
#include <hip/hip_runtime.h>

__global__ void run(int *data)
{
    int t = threadIdx.x, v = data[t];
    if (t >= 32)
        v += __shfl_xor_sync(~0ull << 32, v, 1);
    __syncthreads();
    data[t] = v;
}
