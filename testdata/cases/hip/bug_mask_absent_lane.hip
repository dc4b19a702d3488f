// The mask names the whole wavefront, but its lower half waits at the barrier.
#include <hip/hip_runtime.h>

__global__ void run(int *data)
{
    int t = threadIdx.x, v = data[t];
    if (t >= 32)
        v += __shfl_xor_sync(~0ull, v, 1); // want: divergence
    __syncthreads();
    data[t] = v;
}
