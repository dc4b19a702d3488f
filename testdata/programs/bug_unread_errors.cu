// Calls fail and nothing looks, in optimised code.
// options: -O2
#include "expect.h"

static void upload(int *to, const int *from) {
  cudaMemcpy(to, from, sizeof(int), cudaMemcpyDeviceToHost); // want: api-error, on x86-64
}

int main() {
  int *v = onDevice<int>(1), *huge, value = 0;
  upload(v, &value);
  cudaMalloc(&huge, size_t(1) << 50); // want: api-error, on x86-64
  add<<<1, 2048>>>(v, 1); // want: invalid-launch
  CHECK(cudaDeviceSynchronize());
  add<<<1, 1>>>(v, 1);
  if (fetch(v) != 2) abort();
}
