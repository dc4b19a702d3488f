// Each element is read through the read-only cache before it is written, and never after.
extern "C" __global__ void run(int *data)
{
    int t = threadIdx.x;
    for (int i = 60 + t; i >= 0; i -= 4)
        data[i] = 2 * __ldg(&data[i]);
}
