// Each block rotates its values many times, through two buffers and one split barrier a step.
#include <cooperative_groups.h>
#include <utility>

__global__ void run(int *ends)
{
    __shared__ int values[2][96];
    auto block = cooperative_groups::this_thread_block();
    int t = threadIdx.x;
    int value = 100 * blockIdx.x + t;
    for (int step = 0; step < 7; step++) {
        values[step % 2][t] = value;
        auto token = block.barrier_arrive();
        int next = (t + 5) % 96;
        block.barrier_wait(std::move(token));
        value = values[step % 2][next];
    }
    if (t == 95)
        ends[blockIdx.x] = value;
}
