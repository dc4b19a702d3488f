// options: -arch=sm_80
#include <cuda_pipeline.h>
// An arrival orders only what came before it.
__global__ void run(int *in, int *out)
{
    __shared__ int box;
    __shared__ __mbarrier_t barrier;
    if (threadIdx.x == 0)
        __mbarrier_init(&barrier, 64);
    __syncthreads();
    __mbarrier_token_t token = __mbarrier_arrive(&barrier);
    if (threadIdx.x == 0)
        box = 1; // want: data-race
    while (!__mbarrier_test_wait(&barrier, token)) {}
    out[threadIdx.x] = box; // want: data-race
}
