// options: -arch=sm_80
#define SYNC(number) asm volatile("bar.sync %0, 64;" ::"r"(number) : "memory")
#define ARRIVE(number) asm volatile("bar.arrive %0, 64;" ::"r"(number) : "memory")
// One warp fills a slot and another drains it.
__global__ void run(int *in, int *out)
{
    __shared__ int slot[32];
    int lane = threadIdx.x % 32;
    for (int round = 0; round < 4; round++) {
        if (threadIdx.x < 32) {
            if (round > 0)
                SYNC(2);
            slot[lane] = in[32 * round + lane];
            ARRIVE(1);
        } else {
            SYNC(1);
            out[32 * blockIdx.x + lane] += slot[31 - lane];
            ARRIVE(2);
        }
    }
}
