// An array with a slot for each lane is sized for a warp of 32.
#include <hip/hip_runtime.h>

__global__ void run(int *data)
{
    __shared__ int slots[32];
    slots[threadIdx.x % warpSize] = data[threadIdx.x]; // want: out-of-bounds
    __syncthreads();
    data[threadIdx.x] = slots[threadIdx.x / 2];
}
