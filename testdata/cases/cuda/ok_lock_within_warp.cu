// The lanes of one warp take turns at a lock, which needs them to be scheduled independently.
__global__ void run(int *data)
{
    while (atomicCAS(&data[0], 0, 1) != 0) {}
    __threadfence();
    data[1] += threadIdx.x;
    __threadfence();
    atomicExch(&data[0], 0);
}
