// One call only writes, and the next only reads, through the other pointer.
__device__ int either(const int *__restrict__ from, int *__restrict__ to, bool writes)
{
    if (writes)
        return *to = 1;
    return *from;
}

extern "C" __global__ void run(int *data)
{
    int t = threadIdx.x;
    for (int round = 0; round < 4; round++)
        data[8 + t] += either(data + t, data + t, round % 2 == 0);
}
