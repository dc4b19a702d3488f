// options: -arch=sm_80
#include <cuda_pipeline.h>
// The next copy starts while other threads may still read the tile.
__global__ void run(int *in, int *out)
{
    __shared__ int tile[32];
    for (int round = 0; round < 2; round++) {
        __pipeline_memcpy_async(tile + threadIdx.x, in + 32 * round + threadIdx.x, 4); // want: data-race
        __pipeline_commit();
        __pipeline_wait_prior(0);
        __syncthreads();
        out[threadIdx.x] += tile[31 - threadIdx.x]; // want: data-race
    }
}
