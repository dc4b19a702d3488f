// A shuffle makes the lanes meet, but does not order their accesses to memory.
__global__ void run(int *data)
{
    __shared__ int s[32];
    int t = threadIdx.x;
    s[t] = data[t]; // want: data-race
    int first = __shfl_sync(0xffffffffu, t, 0);
    data[t] = s[t ^ 1] + first; // want: data-race
}
