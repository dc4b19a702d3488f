// A width keeps a shuffle within the lanes of its mask.
__global__ void run(int *data)
{
    int t = threadIdx.x;
    if (t < 16)
        data[t] = __shfl_down_sync(0xffffu, data[t], 4, 16);
}
