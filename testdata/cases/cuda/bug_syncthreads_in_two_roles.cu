// Each warp has its own barrier. A GPU pairs the two, so the assertion holds even after the finding.
__global__ void run(int *out)
{
    __shared__ int box;
    for (int round = 1; round <= 3; round++) {
        if (threadIdx.x < 32) {
            __syncthreads(); // want: divergence
            assert(box == round);
            __syncthreads();
        } else {
            box = round;
            __syncthreads(); // want: divergence
            __syncthreads();
        }
    }
}
