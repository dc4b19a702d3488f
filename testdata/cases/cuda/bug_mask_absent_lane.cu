// The mask names the whole warp, but half of it waits at the barrier.
__global__ void run(int *data)
{
    int t = threadIdx.x, v = data[t];
    unsigned mask = 0xffffffffu;
    if (t < 16)
        v += __shfl_xor_sync(mask, v, 1); // want: divergence
    __syncthreads();
    data[t] = v;
}
