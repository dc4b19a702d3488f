// options: -arch=sm_80
#include <cuda_pipeline.h>
// Only the oldest group is waited for, and only its slot is read.
__global__ void run(const int *in, int *out)
{
    __shared__ int ring[32][3];
    int t = threadIdx.x;
    for (int next = 0, now = 0; now < 4; now++) {
        for (; next < now + 3; next++) {
            if (next < 4)
                __pipeline_memcpy_async(&ring[t][next % 3], in + 32 * next + t, 4);
            __pipeline_commit();
        }
        __pipeline_wait_prior(2);
        __syncthreads();
        out[t] += ring[31 - t][now % 3];
        __syncthreads();
    }
}
