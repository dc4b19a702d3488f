// Each way of giving cuBLAS a wrong operand.
// options: -lcublas
#include <cublas_v2.h>

#include "expect.h"

int main() {
  cublasHandle_t h;
  cublasCreate(&h);
  const float one = 1, zero = 0;
  const auto N = CUBLAS_OP_N;
  float *a = onDevice<float>(16), *c = onDevice<float>(16), *fresh, host[16] = {};
  CHECK(cudaMalloc(&fresh, sizeof host));
  cublasSgemm(h, N, N, 4, 4, 4, &one, a, 4, a, 4, &one, fresh, 4);  // want: uninitialized
  CHECK(cudaMalloc(&fresh, sizeof host));
  cublasSgemm(h, N, N, 4, 4, 4, &one, a, 4, a, 4, &zero, fresh, 4);
  CHECK(cudaMemcpy(host, fresh, sizeof host, cudaMemcpyDeviceToHost));
  cublasSaxpy(h, 9, &one, a, 2, c, 1);                           // want: out-of-bounds
  cublasSaxpy(h, 16, &one, host, 1, c, 1);                       // want: invalid-pointer
  cublasSaxpy(h, 16, a, a, 1, c, 1);                             // want: invalid-pointer
  cublasSgemm(h, N, N, 4, 4, 4, &one, a, 3, a, 4, &zero, c, 4);  // want: api-error, on x86-64
  CHECK(cudaFree(fresh));
  cublasSscal(h, 16, &one, fresh, 1);  // want: invalid-pointer

  float **table = pinned<float *>(2);
  table[0] = c;
  table[1] = c + 14;
  cublasSgemmBatched(h, N, N, 2, 2, 2, &one, table, 2, table, 2, &zero, table, 2, 2);  // want: out-of-bounds
  CHECK(cudaDeviceSynchronize());

  cublasSetStream(h, newStream());
  add<<<1, 16>>>((int *)a, 0);
  cublasScopy(h, 16, a, 1, c, 1);  // want: unordered-commands
  CHECK(cudaDeviceSynchronize());
}
