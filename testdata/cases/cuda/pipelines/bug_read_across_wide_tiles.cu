// options: -arch=sm_80
#include <cooperative_groups.h>
// A tile's sync orders its two warps, and not the other tile.
__global__ void run(int *in, int *out)
{
    __shared__ int cells[128];
    auto tile = cooperative_groups::tiled_partition<64>(cooperative_groups::this_thread_block());
    cells[threadIdx.x] = in[threadIdx.x]; // want: data-race
    tile.sync();
    out[threadIdx.x] = cells[threadIdx.x ^ 32];
    out[threadIdx.x] += cells[threadIdx.x ^ 64]; // want: data-race
}
