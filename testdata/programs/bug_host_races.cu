// The host uses pinned, registered and managed memory before it has waited.
#include "expect.h"
#include <cstring>

__managed__ int total;
struct Job { int *values; };

__global__ void sum(Job *job) { total = job->values[0] + job->values[1]; }

static void report(void *host) { printf("%d\n", *(int *)host); }

int main() {
  int *v = onDevice<int>(4096), *host = pinned<int>(4096), *own = (int *)aligned_alloc(4096, 8192);
  cudaStream_t first = newStream(), second = newStream();
  CHECK(cudaMemcpyAsync(v, host, 16, cudaMemcpyHostToDevice, first));
  memset(host, 1, 4096); // want: data-race
  CHECK(cudaDeviceSynchronize());

  CHECK(cudaMemcpyAsync(host, v, 4, cudaMemcpyDeviceToHost, first));
  CHECK(cudaMemcpyAsync(host + 1, v, 4, cudaMemcpyDeviceToHost, second));
  CHECK(cudaStreamSynchronize(first));
  printf("%d\n", host[0]);
  printf("%d\n", host[1]); // want: data-race, on x86-64
  CHECK(cudaDeviceSynchronize());

  CHECK(cudaMemcpyAsync(host, v, 4096 * sizeof(int), cudaMemcpyDeviceToHost, first));
  EXPECT(fwrite(host, sizeof(int), 4096, tmpfile()) == 4096); // want: data-race
  CHECK(cudaDeviceSynchronize());

  CHECK(cudaLaunchHostFunc(first, report, host));
  CHECK(cudaMemcpyAsync(host + 9, v, 4, cudaMemcpyDeviceToHost, second));
  host[9] = 0; // want: data-race
  CHECK(cudaDeviceSynchronize());

  Job *job;
  CHECK(cudaMallocManaged(&job, sizeof *job));
  job->values = host;
  sum<<<1, 1>>>(job);
  host[2] = 0;
  host[1] = 0; // want: unordered-commands, on x86-64
  printf("%d\n", total); // want: unordered-commands
  CHECK(cudaDeviceSynchronize());

  CHECK(cudaHostRegister(own, 8192, cudaHostRegisterDefault));
  CHECK(cudaMemcpyAsync(own, v, 8192, cudaMemcpyDeviceToHost, first));
  CHECK(cudaStreamSynchronize(0));
  printf("%d\n", own[7]); // want: data-race
}
