// The last lanes of the mask shuffle down from lanes that are not in it.
__global__ void run(int *data)
{
    int t = threadIdx.x;
    if (t < 16)
        data[t] = __shfl_down_sync(0xffffu, data[t], 4); // want: uninitialized
}
