// A flag is passed with relaxed inline PTX, which orders nothing.
__global__ void run(int *data)
{
    if (blockIdx.x == 1) {
        data[1] = 42; // want: data-race
        asm volatile("st.relaxed.gpu.u32 [%0], 1;" : : "l"(data) : "memory");
    } else {
        for (int ready = 0; !ready;)
            asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(ready) : "l"(data) : "memory");
        data[2] = data[1]; // want: data-race
    }
}
