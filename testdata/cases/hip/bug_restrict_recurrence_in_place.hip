// A filter is called in place, and reads the element that its last iteration wrote.
#include <hip/hip_runtime.h>

__device__ void smooth(const int *from, int *__restrict__ to)
{
    for (int i = 1; i < 8; i++)
        to[i] = from[i - 1] + from[i]; // want: restrict
}

extern "C" __global__ void run(int *data)
{
    int t = threadIdx.x;
    smooth(data + 8 * t, data + 8 * t);
}
