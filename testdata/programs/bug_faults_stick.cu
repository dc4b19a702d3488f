// A kernel is given the host's pointer, and another hangs. Each error lasts until the device is reset.
#include "expect.h"

__global__ void wait(volatile int *flag) {
  while (*flag == 0) {} // want: hang
}

int main() {
  int host = 0, *v;
  add<<<1, 1>>>(&host, 1); // want: invalid-pointer
  CHECK(cudaGetLastError());
  GIVES(cudaErrorIllegalAddress, cudaDeviceSynchronize());
  GIVES(cudaErrorIllegalAddress, cudaGetLastError());
  GIVES(cudaErrorIllegalAddress, cudaMalloc(&v, 4));
  CHECK(cudaDeviceReset());
  wait<<<1, 1>>>(onDevice<int>(1));
  GIVES(cudaErrorLaunchTimeout, cudaDeviceSynchronize());
}
