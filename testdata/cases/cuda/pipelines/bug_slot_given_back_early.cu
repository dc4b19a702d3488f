// options: -arch=sm_80
#define SYNC(number) asm volatile("bar.sync %0, 64;" ::"r"(number) : "memory")
#define ARRIVE(number) asm volatile("bar.arrive %0, 64;" ::"r"(number) : "memory")
// The slot is declared empty before it is read.
__global__ void run(int *in, int *out)
{
    __shared__ int slot[32];
    int lane = threadIdx.x % 32;
    for (int round = 0; round < 4; round++) {
        if (threadIdx.x < 32) {
            if (round > 0)
                SYNC(2);
            slot[lane] = in[32 * round + lane]; // want: data-race
            ARRIVE(1);
        } else {
            SYNC(1);
            ARRIVE(2);
            out[lane] += slot[31 - lane]; // want: data-race
        }
    }
}
