// options: -arch=sm_80
#include <cuda_pipeline.h>
// Each thread waits only for its own copy, so the barrier has to follow the wait.
__global__ void run(int *in, int *out)
{
    __shared__ int tile[32];
    __pipeline_memcpy_async(tile + threadIdx.x, in + threadIdx.x, 4); // want: data-race
    __pipeline_commit();
    __syncthreads();
    __pipeline_wait_prior(0);
    out[threadIdx.x] = tile[31 - threadIdx.x]; // want: data-race
}
