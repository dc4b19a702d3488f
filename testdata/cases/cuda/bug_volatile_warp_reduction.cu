// volatile in shared memory does not make a warp run in lockstep.
__global__ void run(int *out)
{
    __shared__ volatile int sums[32];
    sums[threadIdx.x] = 1;
    __syncwarp();
    for (int step = 16; step > 0; step /= 2)
        if (threadIdx.x < step)
            sums[threadIdx.x] += sums[threadIdx.x + step]; // want: data-race
    if (threadIdx.x == 0)
        *out = sums[0];
}
