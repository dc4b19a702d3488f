// Shuffles, votes and barriers with one mask meet across the arms of a branch.
__global__ void run(int *out)
{
    __shared__ int cell[4];
    int t = threadIdx.x;
    if (t & 1) {
        cell[t] = __shfl_xor_sync(0xf, 10 * t, 1);
        int votes = __ballot_sync(0xf, t == 3);
        __syncwarp(0xf);
        out[t] = cell[t ^ 1] + 1000 * votes;
    } else {
        cell[t] = __shfl_xor_sync(0xf, 100 + t, 1);
        int votes = __ballot_sync(0xf, t == 0);
        __syncwarp(0xf);
        out[t] = cell[t ^ 1] - 1000 * votes;
    }
}
