#include <cooperative_groups.h>

#include "expect.h"

__global__ void mark(int *v) {
  cooperative_groups::grid_group grid = cooperative_groups::this_grid();
  v[grid.thread_rank()] = 1;
  if (grid.is_valid()) grid.sync();
}

int main() {
  mark<<<2, 32>>>(onDevice<int>(64));
  CHECK(cudaDeviceSynchronize());
}
