// One warp waits for another on a volatile flag.
__global__ void run(int *out)
{
    __shared__ volatile int ready;
    __shared__ int data;
    if (threadIdx.x == 0)
        ready = 0;
    __syncthreads();
    if (threadIdx.x == 0) {
        while (!ready) {}
        __threadfence_block();
        *out = data;
    } else if (threadIdx.x == 127) {
        data = 7;
        __threadfence_block();
        ready = 1;
    }
}
