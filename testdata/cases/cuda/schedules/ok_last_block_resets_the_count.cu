// Whoever draws the last ticket has seen every other draw, and may reset the counter with a plain store.
__global__ void run(int *parts, unsigned *count, int *out)
{
    __shared__ bool last;
    if (threadIdx.x == 0) {
        parts[blockIdx.x] = blockIdx.x;
        __threadfence();
        last = atomicAdd(count, 1) == gridDim.x - 1;
        __threadfence();
    }
    __syncthreads();
    if (last && threadIdx.x == 1) {
        for (int i = 0; i < gridDim.x; i++)
            *out += parts[i];
        *count = 0;
    }
}
