#include <cuda_awbarrier.h>
// The last thread to leave gives the barrier up, as the destructor of cuda::pipeline does.
__global__ void run(int *out)
{
    __shared__ __mbarrier_t barrier;
    __shared__ int users;
    if (threadIdx.x == 0) {
        __mbarrier_init(&barrier, 64);
        users = 64;
    }
    __syncthreads();
    __mbarrier_token_t token = __mbarrier_arrive(&barrier);
    while (!__mbarrier_test_wait(&barrier, token)) {}
    if (atomicSub(&users, 1) == 1) {
        __mbarrier_inval(&barrier);
        *out = 1;
    }
}
