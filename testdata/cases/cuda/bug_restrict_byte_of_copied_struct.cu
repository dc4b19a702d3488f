// A struct is assigned through a restrict pointer, and one of its bytes is then read through another.
__device__ int peek(int4 *__restrict__ whole, const char *bytes, int4 value)
{
    *whole = value; // want: restrict
    return bytes[5]; // want: restrict
}

extern "C" __global__ void run(int *data)
{
    int t = threadIdx.x;
    data[32 + t] = peek((int4 *)data + t, (char *)data + 16 * t, make_int4(t, t, t, t));
}
