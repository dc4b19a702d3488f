// Kernels, host functions and the host wait for one another through memory, with no call to order them.
// options: -lpthread
#include "expect.h"
#include <atomic>
#include <thread>

__global__ void consume(volatile int *flag, const int *in, int *out) {
  while (*flag == 0) {}
  __threadfence_system();
  *out = *in + 1;
}

__global__ void produce(volatile int *flag, int *data) {
  *data = 41;
  __threadfence_system();
  *flag = 1;
}

__global__ void answer(volatile int *question, volatile int *reply, int rounds) {
  for (int i = 1; i <= rounds; i++) {
    while (*question != i) {}
    *reply = i;
  }
}

// Blocks that order one another, and change memory all the while that they wait.
__global__ void countWhileWaiting(volatile int *flag, unsigned *tries, unsigned *finished) {
  unsigned last = 0;
  while (*flag == 0) last = atomicAdd(tries, 1);
  atomicMax(tries, last);
  __threadfence();
  if (atomicAdd(finished, 1) == gridDim.x - 1) finished[1] += 7;
}

static void blocksWaitForKernel() {
  int *v = onDevice<int>(2);
  unsigned *counts = onDevice<unsigned>(3);
  countWhileWaiting<<<2, 1, 0, newStream()>>>(v, counts, counts + 1);
  produce<<<1, 1, 0, newStream()>>>(v, v + 1);
  CHECK(cudaDeviceSynchronize());
  EXPECT(fetch(counts + 1) == 2 && fetch(counts + 2) == 7);
}

static void kernelWaitsForKernel(bool consumerFirst) {
  int *v = onDevice<int>(3);
  if (!consumerFirst) produce<<<1, 1, 0, newStream()>>>(v, v + 1);
  consume<<<1, 1, 0, newStream()>>>(v, v + 1, v + 2);
  if (consumerFirst) produce<<<1, 1, 0, newStream()>>>(v, v + 1);
  CHECK(cudaDeviceSynchronize());
  EXPECT(fetch(v + 2) == 42);
}

static void kernelWaitsForCopy() {
  int *v = onDevice<int>(3), *host = pinned<int>(2);
  cudaStream_t waiting = newStream(), copying = newStream();
  consume<<<1, 1, 0, waiting>>>(v, v + 1, v + 2);
  host[0] = 1;
  host[1] = 9;
  CHECK(cudaMemcpyAsync(v + 1, host + 1, sizeof(int), cudaMemcpyHostToDevice, copying));
  CHECK(cudaStreamSynchronize(copying));
  GIVES(cudaErrorNotReady, cudaStreamQuery(waiting));
  CHECK(cudaMemcpyAsync(v, host, sizeof(int), cudaMemcpyHostToDevice, copying));
  CHECK(cudaStreamSynchronize(waiting));
  EXPECT(fetch(v + 2) == 10);
}

static void kernelWaitsForHost() {
  int *v, *result = onDevice<int>(1), *later = pinned<int>(1);
  CHECK(cudaMallocManaged(&v, 3 * sizeof(int)));
  v[0] = 0;
  consume<<<1, 1>>>(v, v + 1, v + 2);
  CHECK(cudaMemcpyAsync(result, later, sizeof(int), cudaMemcpyHostToDevice));
  std::thread opener([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    v[1] = *later = 5;
    __atomic_store_n(v, 1, __ATOMIC_RELEASE);
  });
  CHECK(cudaDeviceSynchronize());
  opener.join();
  EXPECT(v[2] == 6 && fetch(result) == 5);
}

static void hostWaitsForKernel() {
  volatile int *v = pinned<int>(4);
  produce<<<1, 1>>>(v, (int *)v + 1);
  while (v[0] == 0) {}
  EXPECT(v[1] == 41);
  answer<<<1, 1>>>(v + 2, v + 3, 50);
  for (int i = 1; i <= 50; i++) {
    v[2] = i;
    while (v[3] != i) {}
  }
  while (cudaStreamQuery(0) == cudaErrorNotReady) {}
}

static void hostFunctions() {
  static std::atomic<bool> open, reached;
  cudaStream_t stream = newStream();
  int *v = onDevice<int>(1), *other = onDevice<int>(1), *host = pinned<int>(1);
  CHECK(cudaLaunchHostFunc(stream, [](void *) { while (!open) std::this_thread::yield(); }, nullptr));
  CHECK(cudaMemcpyAsync(v, host, sizeof(int), cudaMemcpyHostToDevice, stream));
  add<<<1, 1, 0, stream>>>(v, 1);
  CHECK(cudaMemcpyAsync(host, v, sizeof(int), cudaMemcpyDeviceToHost, stream));
  auto tell = [](cudaStream_t, cudaError_t status, void *) { reached = status == cudaSuccess && cudaFree(0) == cudaErrorNotPermitted; };
  CHECK(cudaStreamAddCallback(stream, tell, nullptr, 0));
  add<<<1, 1>>>(other, 1);
  EXPECT(fetch(other) == 1);
  *host = 20;
  open = true;
  while (!reached) std::this_thread::yield();
  EXPECT(*host == 21);
}

int main() {
  kernelWaitsForKernel(true);
  kernelWaitsForKernel(false);
  blocksWaitForKernel();
  kernelWaitsForCopy();
  kernelWaitsForHost();
  hostWaitsForKernel();
  hostFunctions();
}
