// The host works on bytes right beside those that commands are using, itself and through system calls.
// options: -lpthread
#include "expect.h"
#include <csignal>
#include <cstring>
#include <thread>
#include <vector>

static void doubleBuffers() {
  const int half = 5000, rounds = 6;
  int *in = pinned<int>(2 * half), *out = pinned<int>(2 * half), *v = onDevice<int>(2 * half);
  FILE *source = tmpfile(), *results = tmpfile();
  for (int i = 0; i < rounds * half; i++) fwrite(&i, sizeof i, 1, source);
  rewind(source);
  cudaStream_t streams[2] = {newStream(), newStream()};
  for (int round = 0; round < rounds + 2; round++) {
    int at = round % 2 * half;
    cudaStream_t stream = streams[round % 2];
    CHECK(cudaStreamSynchronize(stream));
    if (round >= 2) EXPECT(fwrite(out + at, sizeof(int), half, results) == half && out[at] == (round - 2) * half + 1);
    if (round >= rounds) continue;
    EXPECT(fread(in + at, sizeof(int), half, source) == half);
    CHECK(cudaMemcpyAsync(v + at, in + at, half * sizeof(int), cudaMemcpyHostToDevice, stream));
    add<<<half / 100, 100, 0, stream>>>(v + at, 1);
    CHECK(cudaMemcpyAsync(out + at, v + at, half * sizeof(int), cudaMemcpyDeviceToHost, stream));
    EXPECT(in[at + 1] == round * half + 1);
  }
}

__global__ void evenOnly(int *v) { v[2 * threadIdx.x] = 1; }

static void interleaves() {
  struct Job { int *values, *other; } *job;
  CHECK(cudaMallocManaged(&job, sizeof *job));
  CHECK(cudaMallocManaged(&job->values, 64 * sizeof(int)));
  int *v = job->values;
  evenOnly<<<1, 32>>>(v);
  for (int i = 1; i < 64; i += 2) v[i] = 2;
  CHECK(cudaMemcpyAsync(v + 62, v, sizeof(int), cudaMemcpyDefault));
  CHECK(cudaGetDevice(&v[1]));
  CHECK(cudaDeviceSynchronize());
  EXPECT(v[0] == 1 && v[1] == 0 && v[63] == 2);
}

static void threadsShareAPage() {
  int *v;
  CHECK(cudaMallocManaged(&v, 4 * 32 * sizeof(int)));
  std::vector<std::thread> threads;
  for (int *mine = v; mine < v + 4 * 32; mine += 32) {
    threads.emplace_back([=] {
      for (int round = 0; round < 50; round++) {
        memset(mine, 0, 32 * sizeof(int));
        add<<<1, 32, 0, cudaStreamPerThread>>>(mine, round);
        CHECK(cudaStreamSynchronize(cudaStreamPerThread));
        EXPECT(mine[31] == round);
      }
    });
  }
  for (auto &thread : threads) thread.join();
}

int main() {
  signal(SIGSEGV, [](int) { _Exit(91); });
  doubleBuffers();
  interleaves();
  threadsShareAPage();
}
