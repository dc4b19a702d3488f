// Two plain pointers overlap beside a restrict one, and the caller uses its bytes before and after.
__device__ void add(int *__restrict__ sum, int *a, const int *b)
{
    *a = 1;
    *sum += *b;
}

extern "C" __global__ void run(int *data)
{
    int t = threadIdx.x;
    data[t] = 0;
    add(data + t, data + 8 + t, data + 8 + t);
    data[16 + t] = data[t];
}
