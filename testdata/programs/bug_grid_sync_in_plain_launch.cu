#include <cooperative_groups.h>

#include "expect.h"

__global__ void reverse(int *v) {
  cooperative_groups::grid_group grid = cooperative_groups::this_grid();
  int other = v[grid.size() - 1 - grid.thread_rank()];
  grid.sync(); // want: invalid-launch
  v[grid.thread_rank()] = other;
}

int main() {
  reverse<<<2, 32>>>(onDevice<int>(64));
  GIVES(cudaErrorLaunchFailure, cudaDeviceSynchronize());
}
