// options: --offload-arch=gfx1030
// The later architectures have wavefronts of 32 lanes.
#include <hip/hip_runtime.h>

__global__ void run(int *data)
{
    assert(warpSize == 32 && __ballot(1) == 0xffffffff);
    data[threadIdx.x] = __shfl(data[threadIdx.x], 31);
}
