// options: -arch=sm_80
#define SYNC(number) asm volatile("bar.sync %0, 64;" ::"r"(number) : "memory")
#define ARRIVE(number) asm volatile("bar.arrive %0, 64;" ::"r"(number) : "memory")
// The second warp arrives at another barrier, and finishes.
__global__ void run(int *in, int *out)
{
    if (threadIdx.x < 32)
        SYNC(1); // want: divergence
    else
        ARRIVE(2);
}
