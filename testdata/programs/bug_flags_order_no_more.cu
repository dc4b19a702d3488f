// A flag in memory orders its reader after its writer, and nothing else.
#include "expect.h"

__global__ void produce(volatile int *flag, int *data) {
  *data = 41; // want: unordered-commands
  __threadfence();
  *flag = 1;
}

__global__ void consume(volatile int *flag, const int *data, int *out) {
  while (*flag == 0) {}
  __threadfence();
  *out = *data;
}

__global__ void peek(const int *data, int *out) { *out = *data; }

__global__ void copy(const volatile int *in, int *out) { out[threadIdx.x] = in[threadIdx.x]; } // want: unordered-commands

__global__ void unlessStopped(volatile int *stop, int *out) {
  if (!*stop) *out = 1; // want: unordered-commands
}

__global__ void stopAndClear(int *stop, int *out) {
  *stop = 1;
  *out = 0;
}

__global__ void publish(volatile int *flag, int *result) {
  *result = 1; // want: unordered-commands
  *flag = 1;
}

__global__ void await(volatile int *flag) {
  while (*flag == 0) {}
}

static void thirdStream() {
  int *v = onDevice<int>(4);
  produce<<<1, 1, 0, newStream()>>>(v, v + 1);
  consume<<<1, 1, 0, newStream()>>>(v, v + 1, v + 2);
  peek<<<1, 1, 0, newStream()>>>(v + 1, v + 3);
}

static void volatileData() {
  int *in = onDevice<int>(32), *out = onDevice<int>(32);
  CHECK(cudaMemsetAsync(in, 1, 32 * sizeof(int), newStream()));
  copy<<<1, 32, 0, newStream()>>>(in, out);
}

static void readerNeverWaits() {
  int *v = onDevice<int>(2);
  unlessStopped<<<1, 1, 0, newStream()>>>(v, v + 1);
  stopAndClear<<<1, 1, 0, newStream()>>>(v, v + 1);
}

static void hostWaitsForAnotherStream() {
  int *flag = onDevice<int>(1), *other = onDevice<int>(1), *result = pinned<int>(1);
  cudaStream_t unrelated = newStream();
  publish<<<1, 1, 0, newStream()>>>(flag, result);
  await<<<1, 1, 0, newStream()>>>(flag);
  add<<<1, 1, 0, unrelated>>>(other, 1);
  CHECK(cudaStreamSynchronize(unrelated));
  *result = 2;
}

int main() {
  thirdStream();
  volatileData();
  readerNeverWaits();
  hostWaitsForAnotherStream();
  CHECK(cudaDeviceSynchronize());
}
