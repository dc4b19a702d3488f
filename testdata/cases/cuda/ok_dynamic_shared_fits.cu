// flags: --shared-mem 128
// The kernel uses all the dynamic shared memory that the launch gives.
__global__ void run(int *data)
{
    extern __shared__ int s[];
    s[threadIdx.x] = data[threadIdx.x];
    __syncthreads();
    data[threadIdx.x] = s[1 + threadIdx.x / 2];
}
