// Two restrict pointers take alternate bytes of the same words.
__device__ void spread(const char *__restrict__ even, char *__restrict__ odd)
{
    for (int i = 6; i >= 0; i -= 2)
        odd[i] = even[i] + even[6 - i];
}

extern "C" __global__ void run(int *data)
{
    int t = threadIdx.x;
    spread((char *)data + 8 * t, (char *)data + 8 * t + 1);
}
