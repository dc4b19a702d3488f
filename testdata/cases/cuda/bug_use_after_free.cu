// A thread reads a block from the device heap after freeing it.
__global__ void run(int *data)
{
    int t = threadIdx.x, *pair = new int[2];
    pair[0] = data[t];
    pair[1] = 100;
    delete[] pair;
    data[t] = pair[0] + pair[1]; // want: invalid-pointer
}
