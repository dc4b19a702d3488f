// An index runs past a table in constant memory.
__constant__ int weights[4] = {2, 3, 5, 7};

__global__ void run(int *data)
{
    data[threadIdx.x] *= weights[threadIdx.x % 5]; // want: out-of-bounds
}
