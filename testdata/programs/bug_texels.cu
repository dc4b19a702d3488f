// Each way of misusing a texture or a surface.
#include "expect.h"

__global__ void sample(cudaTextureObject_t texture, float x, int *out) {
  if (tex1D<float>(texture, x) > 0) *out = 1;  // want: uninitialized
}

__global__ void sampleWritten(cudaTextureObject_t texture, float x, float *out) { *out = tex1D<float>(texture, x); }

__global__ void collide(cudaSurfaceObject_t surface) {
  surf1Dwrite(1.0f + threadIdx.x, surface, threadIdx.x / 2 * sizeof(float));  // want: data-race
}

__global__ void sampleDestroyed(cudaTextureObject_t texture, float *out) {
  *out = tex1D<float>(texture, 0.5f);  // want: invalid-pointer
}

__global__ void fetchPastAllocation(cudaTextureObject_t texture) {
  tex1Dfetch<float>(texture, 4);  // want: out-of-bounds
}

__global__ void countElements(cudaSurfaceObject_t surface) {
  surf1Dwrite(1.0f, surface, 1);  // want: trap
}

__global__ void mistake(cudaSurfaceObject_t surface) {
  tex1D<float>(surface, 0);  // want: trap
}

int main() {
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaResourceDesc array = {}, linear = {cudaResourceTypeLinear};
  CHECK(cudaMallocArray(&array.res.array.array, &format, 8, 0, cudaArraySurfaceLoadStore));
  cudaTextureDesc how = {};
  how.filterMode = cudaFilterModeLinear;
  cudaTextureObject_t texture;
  cudaSurfaceObject_t surface;
  CHECK(cudaCreateTextureObject(&texture, &array, &how, nullptr));
  CHECK(cudaCreateSurfaceObject(&surface, &array));
  float *out = onDevice<float>(4);

  collide<<<1, 2>>>(surface);
  sampleWritten<<<1, 1>>>(texture, 0.5f, out);  // the next texel has no weight
  EXPECT(fetch(out) > 0);
  sample<<<1, 1>>>(texture, 1.0f, onDevice<int>(1));
  CHECK(cudaDestroyTextureObject(texture));
  sampleDestroyed<<<1, 1>>>(texture, out);

  linear.res.linear = {out, format, 64};
  CHECK(cudaCreateTextureObject(&texture, &linear, &how, nullptr));
  fetchPastAllocation<<<1, 1>>>(texture);
  countElements<<<1, 1>>>(surface);
  cudaDeviceReset();

  CHECK(cudaMallocArray(&array.res.array.array, &format, 8, 0, cudaArraySurfaceLoadStore));
  CHECK(cudaCreateSurfaceObject(&surface, &array));
  mistake<<<1, 1>>>(surface);
}
