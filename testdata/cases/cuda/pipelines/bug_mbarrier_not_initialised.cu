// options: -arch=sm_80
#include <cuda_pipeline.h>
// Nothing has set the count.
__global__ void run(int *in, int *out)
{
    __shared__ __mbarrier_t barrier;
    __mbarrier_arrive(&barrier); // want: uninitialized
}
