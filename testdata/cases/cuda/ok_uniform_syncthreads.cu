// Every warp goes round a loop with a barrier equally often.
__global__ void run(int *data)
{
    int t = threadIdx.x;
    for (int i = 0; i <= blockDim.x / 32; i++) {
        data[t] += i;
        __syncthreads();
    }
    __syncthreads();
    data[t] *= 2;
}
