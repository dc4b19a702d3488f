// The halves of a wavefront exchange values through shared memory with nothing between.
#include <hip/hip_runtime.h>

__global__ void run(int *data)
{
    __shared__ int s[64];
    int t = threadIdx.x;
    s[t] = data[t]; // want: data-race
    data[t] = s[t ^ 32]; // want: data-race
}
