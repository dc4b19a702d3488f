// Between the two halves of a barrier, a read comes too early and a write too late.
#include <cooperative_groups.h>
#include <utility>

__global__ void run(int *out)
{
    __shared__ int early[64], late[64];
    auto block = cooperative_groups::this_thread_block();
    int t = threadIdx.x;
    early[t] = t; // want: data-race
    auto token = block.barrier_arrive();
    int sum = early[63 - t]; // want: data-race
    late[t] = t; // want: data-race
    block.barrier_wait(std::move(token));
    out[t] = sum + late[63 - t]; // want: data-race
}
