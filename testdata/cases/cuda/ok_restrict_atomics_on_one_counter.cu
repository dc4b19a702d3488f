// Two restrict pointers lead to one counter, which only atomics touch.
__device__ void count(int *__restrict__ hits, int *__restrict__ total)
{
    atomicAdd(hits, 1);
    atomicAdd(total, 1);
}

extern "C" __global__ void run(int *data)
{
    int t = threadIdx.x;
    count(data + t % 2, data + t % 2);
}
