#include <hip/hip_runtime.h>
// The lane that has the lock cannot go on until the rest of its wave stops spinning.
__global__ void run(int *lock, int *count)
{
    while (atomicCAS(lock, 0, 1) != 0) {} // want: hang
    __threadfence();
    ++*count;
    __threadfence();
    atomicExch(lock, 0);
}
