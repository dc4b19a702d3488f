// Running totals of 256 numbers, by one block. docs/walkthrough.md finds its bug.
#include <cstdio>

constexpr int N = 256;

__global__ void scan(const int *in, int *out) {
  __shared__ int sums[N];
  int t = threadIdx.x;
  sums[t] = in[t];
  __syncthreads();
  for (int step = 1; step < N; step *= 2) {
    int left = t >= step ? sums[t - step] : 0;
    sums[t] += left;
    __syncthreads();
  }
  out[t] = sums[t];
}

int main() {
  int *in, *out;
  cudaMallocManaged(&in, N * sizeof(int));
  cudaMallocManaged(&out, N * sizeof(int));
  for (int i = 0; i < N; i++) in[i] = 1;

  scan<<<1, N>>>(in, out);
  cudaDeviceSynchronize();

  printf("total %d, expected %d\n", out[N - 1], N);
  return out[N - 1] != N;
}
