// flags: --shared-mem 128
// The launch gives dynamic shared memory for 32 ints, and the kernel uses one more.
__global__ void run(int *data)
{
    extern __shared__ int s[];
    s[threadIdx.x + 1] = data[threadIdx.x]; // want: out-of-bounds
    __syncthreads();
    data[threadIdx.x] = s[1 + threadIdx.x / 2];
}
