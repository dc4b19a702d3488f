// Blocks count in shared memory at block scope, and combine at device scope.
__global__ void run(int *data)
{
    __shared__ int count;
    if (threadIdx.x == 0)
        count = 0;
    __syncthreads();
    atomicAdd_block(&count, 1);
    __syncthreads();
    if (threadIdx.x == 0)
        atomicAdd(data, count);
}
