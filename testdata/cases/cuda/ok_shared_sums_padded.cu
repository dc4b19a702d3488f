// The first warp adds up only the partial sums that the block wrote.
__global__ void run(int *data)
{
    __shared__ int sums[32];
    int t = threadIdx.x, v = __reduce_add_sync(0xffffffffu, data[t]);
    if (t % 32 == 0)
        sums[t / 32] = v;
    __syncthreads();
    if (t < 32)
        data[t] = __reduce_add_sync(0xffffffffu, t < 2 ? sums[t] : 0);
}
