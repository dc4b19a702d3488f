// Every thread adds to a total, and reads it after a grid barrier.
#include <cooperative_groups.h>
__global__ void k(float *x, float *total) {
  unsigned g = blockIdx.x * blockDim.x + threadIdx.x;
  atomicAdd(total, x[g]);
  cooperative_groups::this_grid().sync();
  x[g] /= *total;
}
