// The threads that take a branch elect one to count for them all.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void run(int *data)
{
    if (threadIdx.x % 3 == 0) {
        cg::coalesced_group active = cg::coalesced_threads();
        int base;
        if (active.thread_rank() == 0)
            base = atomicAdd(&data[0], active.size());
        atomicAdd(&data[1], active.shfl(base, 0) + active.thread_rank());
    }
}
