// Each call reads what the last one wrote, through the other pointer. A promise lasts for one call.
__device__ void step(const int *__restrict__ from, int *__restrict__ to, int i)
{
    to[i] = from[i] + 1;
}

extern "C" __global__ void run(int *data)
{
    int t = threadIdx.x;
    for (int round = 0; round < 4; round++) {
        step(data + round % 2 * 4, data + (1 - round % 2) * 4, (t + round) % 4);
        __syncthreads();
    }
}
