// The first warp adds up 32 partial sums, of which the block wrote two.
__global__ void run(int *data)
{
    __shared__ int sums[32];
    int t = threadIdx.x, v = __reduce_add_sync(0xffffffffu, data[t]);
    if (t % 32 == 0)
        sums[t / 32] = v;
    __syncthreads();
    if (t < 32)
        data[t] = __reduce_add_sync(0xffffffffu, sums[t]); // want: uninitialized
}
