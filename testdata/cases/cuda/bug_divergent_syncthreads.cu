// The warps go round a loop with a barrier a different number of times, and then meet at another.
__global__ void run(int *data)
{
    int t = threadIdx.x;
    for (int i = 0; i <= t / 32; i++) {
        data[t] += i;
        __syncthreads(); // want: divergence
    }
    __syncthreads(); // want: divergence
    data[t] *= 2;
}
