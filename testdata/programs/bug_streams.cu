// Commands of two streams share bytes, and nothing orders them.
// options: --default-stream per-thread
// only: cuda
#include "expect.h"

__global__ void scale(int *v) { v[threadIdx.x] *= 2; }
__global__ void tally(int *count) { atomicAdd(count, 1); }

int main() {
  int *v = onDevice<int>(32), *count = onDevice<int>(1), *scratch;
  cudaStream_t blocking, side = newStream();
  CHECK(cudaStreamCreate(&blocking));
  add<<<1, 32>>>(v, 1); // want: unordered-commands
  add<<<1, 32, 0, blocking>>>(v, 1); // want: unordered-commands
  CHECK(cudaDeviceSynchronize());

  cudaEvent_t early;
  CHECK(cudaEventCreate(&early));
  CHECK(cudaEventRecord(early, side));
  CHECK(cudaMemsetAsync(v, 0, 8, side)); // want: unordered-commands
  CHECK(cudaEventSynchronize(early));
  scale<<<1, 32, 0, blocking>>>(v); // want: unordered-commands
  CHECK(cudaDeviceSynchronize());

  tally<<<1, 32, 0, side>>>(count);
  tally<<<1, 32, 0, blocking>>>(count);
  CHECK(cudaMallocAsync(&scratch, 128, side));
  CHECK(cudaStreamSynchronize(side));
  CHECK(cudaMemsetAsync(scratch, 0, 128, blocking)); // want: unordered-commands
  CHECK(cudaFreeAsync(scratch, side)); // want: unordered-commands
}
