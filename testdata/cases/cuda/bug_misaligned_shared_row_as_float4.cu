// The rows of a padded tile are read as float4, though only every fourth is aligned for that.
extern "C" __global__ void run(float4 *out)
{
    __shared__ __align__(16) float tile[4][5];
    int t = threadIdx.x;
    for (int i = 0; i < 4; i++)
        tile[t][i] = i;
    out[t] = *(float4 *)&tile[t][0]; // want: misaligned
}
