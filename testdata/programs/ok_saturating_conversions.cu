// A cast of a 16-bit float to an integer saturates, on both sides.
#include <cassert>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "expect.h"

template <class T> __host__ __device__ void convert() {
  const T large = 300.0f, negative = -2.5f, infinite = INFINITY, nan = NAN;
  assert((int)negative == -2 && static_cast<short>(large) == 300);
  assert((unsigned)negative == 0 && (unsigned long)negative == 0);
  assert((signed char)large == 127 && (unsigned char)large == 255);
  assert((int)infinite == INT_MAX && (short)-infinite == -32768 && (long long)infinite == LLONG_MAX);
  assert((int)nan == 0 && (long long)nan == LLONG_MIN);
  assert((bool)T(0.5f) && (double)negative == -2.5);
}

__host__ __device__ void convertAll() {
  convert<__half>();
  convert<__nv_bfloat16>();
  assert(__half2char_rz(-300.0f) == -128 && __bfloat162uchar_rz(7.5f) == 7);
  assert(__half2ll_rz(NAN) == LLONG_MIN && __half2ull_rz(NAN) == 1ull << 63);
}

__global__ void onTheDevice() { convertAll(); }

int main() {
  convertAll();
  onTheDevice<<<1, 1>>>();
  CHECK(cudaDeviceSynchronize());
}
