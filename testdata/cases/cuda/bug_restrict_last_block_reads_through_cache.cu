// The last block to finish reads the others' results with ld.global.nc.
extern "C" __global__ void run(int *data)
{
    int t = threadIdx.x;
    data[1 + blockIdx.x] = t; // want: restrict
    __threadfence();
    if (atomicAdd(data, 1) == gridDim.x - 1) {
        __threadfence();
        int first;
        asm("ld.global.nc.s32 %0, [%1];" : "=r"(first) : "l"(data + 1)); // want: restrict
        data[32] = first;
    }
}
