// __syncwarp orders the accesses of all 64 lanes.
#include <hip/hip_runtime.h>

__global__ void run(int *data)
{
    __shared__ int s[64];
    int t = threadIdx.x;
    s[t] = data[t];
    __syncwarp();
    data[t] = s[t ^ 32];
}
