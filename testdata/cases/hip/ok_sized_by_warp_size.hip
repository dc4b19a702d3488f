// An array with a slot for each lane is sized by warpSize.
#include <hip/hip_runtime.h>

__global__ void run(int *data)
{
    __shared__ int slots[warpSize];
    slots[threadIdx.x % warpSize] = data[threadIdx.x];
    __syncthreads();
    data[threadIdx.x] = slots[threadIdx.x / 2];
}
