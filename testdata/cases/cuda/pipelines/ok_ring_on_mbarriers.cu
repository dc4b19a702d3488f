// options: -arch=sm_80
#include <cuda_pipeline.h>
// One warp fills a slot and another drains it.
__global__ void run(int *in, int *out)
{
    __shared__ int slot[32];
    __shared__ __mbarrier_t full, empty;
    int lane = threadIdx.x % 32;
    if (threadIdx.x == 0) {
        __mbarrier_init(&full, 32);
        __mbarrier_init(&empty, 32);
    }
    __syncthreads();
    for (int round = 0; round < 4; round++) {
        if (threadIdx.x < 32) {
            while (!__mbarrier_test_wait_parity(&empty, ~round & 1)) {}
            __pipeline_memcpy_async(slot + lane, in + 32 * round + lane, 4);
            __pipeline_arrive_on(&full);
            __mbarrier_arrive(&full);
        } else {
            while (!__mbarrier_test_wait_parity(&full, round & 1)) {}
            out[lane] += slot[31 - lane];
            __mbarrier_arrive(&empty);
        }
    }
}
