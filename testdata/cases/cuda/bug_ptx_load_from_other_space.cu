// A load from global memory is given the address of shared memory.
__global__ void run(int *out)
{
    __shared__ int tile[32];
    tile[threadIdx.x] = 1;
    unsigned long long address = __cvta_generic_to_shared(tile) + 4 * threadIdx.x;
    int value;
    asm volatile("ld.global.u32 %0, [%1];" : "=r"(value) : "l"(address)); // want: invalid-pointer
    out[threadIdx.x] = value;
}
