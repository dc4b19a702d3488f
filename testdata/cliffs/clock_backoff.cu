// A barrier over a few blocks that pauses by the clock between polls.
__global__ void k(unsigned *arrived) {
  if (threadIdx.x == 0) {
    atomicAdd(arrived, 1);
    while (atomicAdd(arrived, 0) < gridDim.x)
      for (long long start = clock64(); clock64() - start < 100;) {}
  }
  __syncthreads();
}
