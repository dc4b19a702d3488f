// options: -arch=sm_80
#include <cuda_pipeline.h>
// One thread reads a whole vector, one a half, and one nothing.
__global__ void run(const int *in, int *out)
{
    __shared__ int4 tile[3];
    int t = threadIdx.x;
    __pipeline_memcpy_async(tile + t, in + 4 * t, 16, 8 * t);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    ((int4 *)out)[t] = tile[t];
}
