// A flag is passed with release and acquire in inline PTX.
__global__ void run(int *data)
{
    if (blockIdx.x == 1) {
        data[1] = 42;
        asm volatile("st.release.gpu.u32 [%0], 1;" : : "l"(data) : "memory");
    } else {
        for (int ready = 0; !ready;)
            asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(ready) : "l"(data) : "memory");
        data[2] = data[1];
    }
}
