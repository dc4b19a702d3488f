// Threads that exit from a helper are gone, and the barrier does not wait for them.
__device__ void leave_if(bool done) { if (done) asm volatile("exit;"); }
__global__ void run(int *out)
{
    leave_if(threadIdx.x & 1);
    __syncthreads();
    out[threadIdx.x] = 7;
}
