#include <hip/hip_runtime.h>
// A lane gives the lock back before its wave goes round again.
__global__ void run(int *lock, int *count)
{
    for (bool done = false; !done;) {
        if (atomicCAS(lock, 0, 1) == 0) {
            __threadfence();
            ++*count;
            __threadfence();
            atomicExch(lock, 0);
            done = true;
        }
    }
}
