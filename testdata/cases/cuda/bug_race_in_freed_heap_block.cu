// Pairs of threads write one element of a block that is gone by the time the race is told.
extern "C" __global__ void scratch()
{
    __shared__ int *block;
    if (threadIdx.x == 0)
        block = (int *)malloc(256);
    __syncthreads();
    block[threadIdx.x / 2] = threadIdx.x; // want: data-race
    __syncthreads();
    if (threadIdx.x == 0)
        free(block);
}
