// A shared array is written through a restrict pointer, and after a barrier read by its name.
__shared__ int tile[4];

__device__ int mirror(int *__restrict__ cells, int t)
{
    cells[t] = t; // want: restrict
    __syncthreads();
    return tile[3 - t]; // want: restrict
}

extern "C" __global__ void run(int *data)
{
    int t = threadIdx.x;
    data[t] = mirror(tile, t);
}
