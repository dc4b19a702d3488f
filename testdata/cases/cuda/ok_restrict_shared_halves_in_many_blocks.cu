// Each block has its own shared memory, so what one writes through a pointer is not what another reads.
__device__ void move(const int *__restrict__ from, int *__restrict__ to, int i)
{
    to[i] = 1;
    __syncthreads();
    to[i] += from[3 - i];
}

extern "C" __global__ void run(int *data)
{
    int t = threadIdx.x;
    __shared__ int tile[8];
    int half = blockIdx.x % 2 * 4;
    tile[half + t] = t;
    move(tile + half, tile + 4 - half, t);
    data[blockIdx.x * 4 + t] = tile[4 - half + t];
}
