// options: -arch=sm_80
#define SYNC(number) asm volatile("bar.sync %0, 64;" ::"r"(number) : "memory")
#define ARRIVE(number) asm volatile("bar.arrive %0, 64;" ::"r"(number) : "memory")
// Each pair of warps has its own barrier, which does not order the other pair.
__global__ void run(int *in, int *out)
{
    __shared__ int tile[128];
    tile[threadIdx.x] = in[threadIdx.x]; // want: data-race
    SYNC(1 + threadIdx.x / 64);
    out[threadIdx.x] = tile[threadIdx.x ^ 32];
    out[threadIdx.x] += tile[threadIdx.x ^ 64]; // want: data-race
}
