// __syncwarp orders the accesses of the lanes that it names.
__global__ void run(int *data)
{
    __shared__ int s[32];
    int t = threadIdx.x;
    s[t] = data[t];
    int first = __shfl_sync(0xffffffffu, t, 0);
    __syncwarp();
    data[t] = s[t ^ 1] + first;
}
