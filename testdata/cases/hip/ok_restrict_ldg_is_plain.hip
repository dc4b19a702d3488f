// On AMD's GPUs __ldg is an ordinary load.
#include <hip/hip_runtime.h>

extern "C" __global__ void run(int *data)
{
    int t = threadIdx.x;
    data[t] = t;
    data[8 + t] = __ldg(&data[t]);
}
