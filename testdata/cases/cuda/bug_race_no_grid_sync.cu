// Blocks read what other blocks wrote after only a barrier of their own.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void run(int *data)
{
    int t = cg::this_grid().thread_rank();
    data[t] *= 3; // want: data-race
    cg::this_thread_block().sync();
    int other = data[63 - t]; // want: data-race
    cg::this_thread_block().sync();
    data[64 + t] = other;
}
