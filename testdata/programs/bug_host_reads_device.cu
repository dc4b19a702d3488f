// The host follows a pointer to device memory.
#include "expect.h"

int main() {
  int *v = onDevice<int>(8);
  add<<<1, 8>>>(v, 1);
  CHECK(cudaDeviceSynchronize());
  printf("%d\n", v[3]); // want: invalid-pointer
}
