#include <hip/hip_runtime.h>
// One lane spins while its wave waits further on, and another wave lets it go.
__global__ void run(int *lock, int *count)
{
    if (threadIdx.x == 0)
        while (atomicAdd(lock, 0) == 0) {}
    atomicAdd(count, 1);
    if (threadIdx.x == 127)
        atomicExch(lock, 1);
}
