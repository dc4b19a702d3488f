// Blocks read what other blocks wrote, after the whole grid has synchronised.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void run(int *data)
{
    int t = cg::this_grid().thread_rank();
    data[t] *= 3;
    cg::this_grid().sync();
    int other = data[63 - t];
    cg::this_grid().sync();
    data[64 + t] = other;
}
