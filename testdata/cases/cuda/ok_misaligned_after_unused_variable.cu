// A shared variable that the kernel never uses takes no room, so the array after it starts well.
extern "C" __global__ void run(double *out)
{
    __shared__ char unused;
    __shared__ char room[32];
    int t = threadIdx.x;
    ((double *)room)[t] = t;
    __syncthreads();
    out[t] = ((double *)room)[3 - t];
}
