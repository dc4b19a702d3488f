// How the programs here check their own results.
#pragma once
#include <cstdio>
#include <cstdlib>

#define EXPECT(condition)                                            \
  do {                                                               \
    if (!(condition)) {                                              \
      printf("%s:%d: not %s\n", __FILE__, __LINE__, #condition);     \
      exit(90);                                                      \
    }                                                                \
  } while (0)

#define GIVES(wanted, call)                                                                   \
  do {                                                                                        \
    cudaError_t status_ = (call);                                                             \
    if (status_ != wanted) {                                                                  \
      printf("%s:%d: %s gives %s\n", __FILE__, __LINE__, #call, cudaGetErrorName(status_));   \
      exit(90);                                                                               \
    }                                                                                         \
  } while (0)

#define CHECK(call) GIVES(cudaSuccess, call)

template <class T> T *onDevice(size_t count) {
  T *p;
  CHECK(cudaMalloc(&p, count * sizeof(T)));
  CHECK(cudaMemset(p, 0, count * sizeof(T)));
  CHECK(cudaDeviceSynchronize());
  return p;
}

template <class T> T *pinned(size_t count) {
  T *p;
  CHECK(cudaMallocHost(&p, count * sizeof(T)));
  for (size_t i = 0; i < count; i++) p[i] = T();
  return p;
}

template <class T> T fetch(const T *p) {
  T value;
  CHECK(cudaMemcpy(&value, p, sizeof value, cudaMemcpyDefault));
  return value;
}

inline cudaStream_t newStream() {
  cudaStream_t stream;
  CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return stream;
}

static __global__ void add(int *v, int amount) { v[blockIdx.x * blockDim.x + threadIdx.x] += amount; }
