// Each thread takes a block from the device heap, and gives it back.
__global__ void run(int *data)
{
    int t = threadIdx.x, *pair = new int[2];
    pair[0] = data[t];
    pair[1] = 100;
    data[t] = pair[0] + pair[1];
    delete[] pair;
}
