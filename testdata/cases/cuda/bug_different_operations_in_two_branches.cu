// A shuffle does not meet a vote.
__global__ void run(int *out)
{
    if (threadIdx.x & 1)
        out[1] = __shfl_sync(3, 1, 1); // want: divergence
    else
        out[0] = __any_sync(3, 1); // want: divergence
}
