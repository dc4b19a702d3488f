// A tile of 8 synchronises, and then reads only what it wrote.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void run(int *data)
{
    __shared__ int s[32];
    auto tile = cg::tiled_partition<8>(cg::this_thread_block());
    int t = threadIdx.x;
    s[t] = data[t];
    tile.sync();
    data[t] = s[t ^ 7];
}
