// Shuffles, ballots and matches span all 64 lanes of a wavefront.
#include <hip/hip_runtime.h>

__global__ void run(int *data)
{
    int t = threadIdx.x, lane = t % warpSize, sum = data[t];
    for (int d = warpSize / 2; d > 0; d /= 2)
        sum += __shfl_down(sum, d);
    assert(warpSize == 64 && __lane_id() == lane);
    assert(__ballot(lane % 4 == 3) == 0x8888888888888888);
    assert(__match_any(lane / 16) == 0xffffull << (lane & 48));
    assert(__shfl(t, 63) == (t | 63) && __shfl_xor(t, 32) == (t ^ 32));
    assert(__shfl_up(t, 3, 16) == (t % 16 < 3 ? t : t - 3));
    assert(__any(lane == 40) && !__all(lane < 63) && __reduce_max_sync(~0ull, t) == (t | 63));
    assert(__syncthreads_count(t % 2) == 64);
    if (lane == 0)
        printf("wavefront %d: %d\n", t / warpSize, sum);
}
