// The device's limits, a kernel's attributes, occupancy, and the errors that a program may expect.
// only: cuda
#include "expect.h"
#include <cstring>

__global__ void __launch_bounds__(128) bounded(int *v) { v[threadIdx.x] = 1; }

__global__ void tiled(char tag, double *out) {
  __shared__ float tile[1024];
  tile[threadIdx.x] = tag;
  out[threadIdx.x] = tile[threadIdx.x];
}

__device__ int counter = 7;
__global__ void count() { counter++; }

static void limits() {
  cudaDeviceProp p;
  int value;
  CHECK(cudaGetDeviceProperties(&p, 0));
  EXPECT(p.major == 8 && p.minor == 0 && p.multiProcessorCount == 108 && p.warpSize == 32 && strstr(p.name, "A100"));
  CHECK(cudaDeviceGetAttribute(&value, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0));
  EXPECT(value == 163 * 1024 && size_t(value) == p.sharedMemPerBlockOptin);
  GIVES(cudaErrorInvalidDevice, cudaGetDeviceProperties(&p, 1));
  CHECK(cudaDeviceCanAccessPeer(&value, 0, 0));
  EXPECT(value == 0);
  size_t heap, before, after, total;
  CHECK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 1 << 25));
  CHECK(cudaDeviceGetLimit(&heap, cudaLimitMallocHeapSize));
  CHECK(cudaMemGetInfo(&before, &total));
  char *block = onDevice<char>(1 << 20);
  CHECK(cudaMemGetInfo(&after, &total));
  EXPECT(heap == 1 << 25 && before - after == 1 << 20);
  CHECK(cudaFree(block));
}

static void kernels() {
  cudaFuncAttributes a;
  CHECK(cudaFuncGetAttributes(&a, bounded));
  EXPECT(a.maxThreadsPerBlock == 128 && a.ptxVersion == 80);
  CHECK(cudaFuncGetAttributes(&a, tiled));
  EXPECT(a.sharedSizeBytes == 4096 && a.maxDynamicSharedSizeBytes == 44 * 1024);
  size_t offset, size;
  CHECK(cudaFuncGetParamInfo((void *)tiled, 1, &offset, &size));
  EXPECT(offset == 8 && size == 8);
  int blocks, grid, block;
  CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, tiled, 256, 0));
  CHECK(cudaOccupancyMaxPotentialBlockSize(&grid, &block, bounded));
  CHECK(cudaOccupancyAvailableDynamicSMemPerBlock(&size, tiled, 4, 32));
  EXPECT(blocks == 8 && block == 128 && grid == 16 * 108 && size == 36 * 1024);
  GIVES(cudaErrorInvalidValue, cudaFuncSetAttribute(tiled, cudaFuncAttributeMaxDynamicSharedMemorySize, 160 * 1024));
  cudaGetLastError();

  int *v = onDevice<int>(256);
  bounded<<<1, 256>>>(v);
  GIVES(cudaErrorInvalidValue, cudaPeekAtLastError());
  GIVES(cudaErrorInvalidValue, cudaGetLastError());
  CHECK(cudaGetLastError());
  void *args[] = {&v};
  GIVES(cudaErrorCooperativeLaunchTooLarge, cudaLaunchCooperativeKernel(bounded, 100000, 128, args));
  GIVES(cudaErrorInvalidDeviceFunction, cudaLaunchKernel((void *)limits, 1, 1, args, 0, 0));
}

// Each of these reads its error in another way.
static cudaError_t tooMuch(void **p) { return cudaMalloc(p, size_t(1) << 50); }

static void errors() {
  void *p;
  int onHost = 0;
  if (tooMuch(&p) == cudaSuccess) exit(90);
  volatile cudaError_t kept = cudaFree(&onHost);
  EXPECT(kept == cudaErrorInvalidValue);
  cudaMemcpy(&onHost, &onHost, 4, cudaMemcpyHostToDevice);
  GIVES(cudaErrorInvalidValue, cudaGetLastError());
  GIVES(cudaErrorInvalidSymbol, cudaMemcpyToSymbol(onHost, &onHost, 4));
  cudaStream_t stream = newStream();
  CHECK(cudaStreamDestroy(stream));
  GIVES(cudaErrorInvalidResourceHandle, cudaStreamSynchronize(stream));
  EXPECT(strcmp(cudaGetErrorString(cudaError_t(12345)), "unrecognized error code") == 0);
}

static void reset() {
  int value, *v = onDevice<int>(1);
  count<<<1, 1>>>();
  CHECK(cudaMemcpyFromSymbol(&value, counter, sizeof value));
  EXPECT(value == 8);
  CHECK(cudaDeviceReset());
  CHECK(cudaMemcpyFromSymbol(&value, counter, sizeof value));
  EXPECT(value == 7);
  GIVES(cudaErrorInvalidValue, cudaFree(v));
}

int main() {
  limits();
  kernels();
  errors();
  reset();
}
