// Allocations are overrun, used once freed, freed twice, left unset and never freed.
// exec: --leaks
#include "expect.h"

__global__ void branch(int *v) {
  if (v[threadIdx.x] > 0) v[threadIdx.x] = 0; // want: uninitialized
}

int main() {
  int host[64] = {}, *v, *managed, *kept;
  CHECK(cudaMalloc(&v, 128));
  GIVES(cudaErrorInvalidValue, cudaMemcpy(v + 1, host, 128, cudaMemcpyHostToDevice)); // want: out-of-bounds
  GIVES(cudaErrorInvalidValue, cudaMemset(v - 1, 0, 8)); // want: out-of-bounds
  GIVES(cudaErrorInvalidValue, cudaMemset2D(v, 64, 0, 4, 3)); // want: out-of-bounds
  CHECK(cudaFree(v));
  GIVES(cudaErrorInvalidValue, cudaMemcpy(host, v, 4, cudaMemcpyDeviceToHost)); // want: invalid-pointer
  GIVES(cudaErrorInvalidValue, cudaFree(v)); // want: invalid-pointer
  GIVES(cudaErrorInvalidValue, cudaGetDevice(v)); // want: invalid-pointer
  add<<<1, 1>>>(v, 1); // want: invalid-pointer

  CHECK(cudaMallocManaged(&managed, 128));
  for (int i = 0; i < 16; i++) managed[i] = i;
  branch<<<1, 32>>>(managed);
  CHECK(cudaFree(managed));
  CHECK(cudaMalloc(&kept, 12)); // want: leak
}
