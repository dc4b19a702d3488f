// libcu++'s waits read a timer to choose how long they sleep, so their state never repeats as a whole.
// options: -arch=sm_80
// only: cuda
// needs: cccl
#include <cuda/barrier>
#include <cuda/semaphore>
#include "expect.h"

__global__ void oneTooMany() {
  __shared__ cuda::barrier<cuda::thread_scope_block> all;
  if (threadIdx.x == 0) init(&all, blockDim.x + 1);
  __syncthreads();
  all.arrive_and_wait(); // want: hang
}

__device__ cuda::binary_semaphore<cuda::thread_scope_device> lock(1);

__global__ void neverReleased() {
  lock.acquire(); // want: hang
}

int main() {
  oneTooMany<<<1, 64>>>();
  GIVES(cudaErrorLaunchTimeout, cudaDeviceSynchronize());
  CHECK(cudaDeviceReset());
  neverReleased<<<2, 1>>>();
  GIVES(cudaErrorLaunchTimeout, cudaDeviceSynchronize());
}
