// HIP gives vector types operators, and floats more atomics than CUDA does.
#include <hip/hip_runtime.h>

__global__ void run(int *data)
{
    __shared__ float top;
    int4 *v = (int4 *)data + threadIdx.x;
    *v = *v * 2 + make_int4(1, 0, 1, 0);
    if (threadIdx.x == 0)
        top = 0;
    __syncthreads();
    atomicMax(&top, v->w);
    __syncthreads();
    v->y = top;
}
