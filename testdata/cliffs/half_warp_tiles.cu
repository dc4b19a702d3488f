// A reduction in tiles of 16 threads.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__global__ void k(float *x) {
  __shared__ float s[256];
  auto tile = cg::tiled_partition<16>(cg::this_thread_block());
  unsigned t = threadIdx.x, g = blockIdx.x * 256 + t;
  float v = x[g];
  for (int d = 8; d; d /= 2) {
    s[t] = v;
    tile.sync();
    if (tile.thread_rank() < d) v += s[t + d];
    tile.sync();
  }
  x[g] = v;
}
