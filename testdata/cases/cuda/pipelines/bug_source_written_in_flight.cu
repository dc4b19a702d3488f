// options: -arch=sm_80
#include <cuda_pipeline.h>
// The source is still being read.
__global__ void run(int *in, int *out)
{
    __shared__ int tile[32];
    __pipeline_memcpy_async(tile + threadIdx.x, in + threadIdx.x, 4); // want: data-race
    __pipeline_commit();
    in[threadIdx.x] = 0; // want: data-race
    __pipeline_wait_prior(0);
    out[threadIdx.x] = tile[threadIdx.x];
}
