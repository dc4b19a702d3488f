// The mask comes from a ballot, so it names just the lanes that take the branch.
__global__ void run(int *data)
{
    int t = threadIdx.x, v = data[t];
    unsigned mask = __ballot_sync(0xffffffffu, t < 16);
    if (t < 16)
        v += __shfl_xor_sync(mask, v, 1);
    __syncthreads();
    data[t] = v;
}
