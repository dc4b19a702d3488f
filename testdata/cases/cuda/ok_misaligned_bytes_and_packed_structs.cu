// Copies of bytes, packed structs and plain structs need no more alignment than an odd place gives them.
struct __attribute__((packed)) Entry { char tag; int value; };
struct Four { float a, b, c, d; };

extern "C" __global__ void run(const float4 *in, float *out)
{
    __shared__ char flag;
    __shared__ char room[40];
    __shared__ Entry entries[2];
    __shared__ Four fours[2];
    __shared__ __align__(16) Four first;
    flag = 1;
    memcpy(room, in, 16);
    __builtin_memcpy(&room[16], in, 16);
    ((Entry *)room)[1].value = 2;
    ((Entry *)room)[threadIdx.x].value = 3;
    entries[1].value = 4;
    entries[threadIdx.x].value = 5;
    first = {1, 2, 3, 4};
    fours[threadIdx.x] = first;
    *out = flag + room[20] + entries[1].value + fours[0].d;
}
