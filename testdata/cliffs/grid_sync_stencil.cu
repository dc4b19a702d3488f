// A three-point stencil with a grid barrier for each step.
#include <cooperative_groups.h>
__global__ void k(float *a, float *b, int steps) {
  auto grid = cooperative_groups::this_grid();
  unsigned n = grid.size(), g = grid.thread_rank();
  for (int step = 0; step < steps; step++) {
    b[g] = (a[(g + 1) % n] + a[(g + n - 1) % n]) / 2;
    grid.sync();
    float *t = a; a = b; b = t;
  }
}
