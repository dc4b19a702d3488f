#include <hip/hip_runtime.h>
// Two lanes count in binary in a private array, which changes few registers. Then the whole wave votes.
__global__ void run(unsigned *voters, int bits)
{
    int digits[20];
    for (int i = 0; i < 20; i++)
        digits[i] = 0;
    if (threadIdx.x < 2) {
        int i;
        do {
            for (i = 0; digits[i]; i++)
                digits[i] = 0;
            digits[i] = 1;
        } while (i < bits);
    }
    atomicMin(voters, __popcll(__ballot(1)));
}
