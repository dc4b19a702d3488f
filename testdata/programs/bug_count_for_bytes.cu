// The upload is given a count of elements where bytes are meant, so three quarters of the input is never set.
#include <cstdio>
#include <cstdlib>
#include <vector>
#define CHECK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { printf("line %d: %s\n", __LINE__, cudaGetErrorName(e_)); exit(1); } } while (0)
template <class T> unsigned long long digest(const T *v, size_t n) {
  unsigned long long h = 0;
  for (size_t i = 0; i < n; i++) h = h * 1000003 + (long long)v[i];
  return h;
}

__global__ void weight(const int *in, int *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i] * (i % 7 + 1);  // want: uninitialized
}

int main() {
  const int n = 1000;
  const size_t bytes = n * sizeof(int);
  std::vector<int> samples(n), result(n), spare(n);
  for (int i = 0; i < n; i++) samples[i] = i * 37 % 101 - 50;
  int *in, *out;
  CHECK(cudaMalloc(&in, bytes));
  CHECK(cudaMalloc((void **)&out, bytes));
  CHECK(cudaMemcpy(in, samples.data(), n, cudaMemcpyHostToDevice));
  weight<<<(n + 127) / 128, 128>>>(in, out, n);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(result.data(), out, bytes, cudaMemcpyDeviceToHost));
  printf("weighted %llu\n", digest(result.data(), n));

  CHECK(cudaMemcpy(in, out + 300, 700 * sizeof(int), cudaMemcpyDeviceToDevice));
  CHECK(cudaMemcpy(in + 700, out, 300 * sizeof(int), cudaMemcpyDefault));
  CHECK(cudaMemset(in + 10, 0xff, 5 * sizeof(int)));
  CHECK(cudaMemset((char *)in + 101, 0x102, 2));
  CHECK(cudaMemcpy(in + 990, &samples[3], 10 * sizeof(int), cudaMemcpyDefault));
  CHECK(cudaMemcpy(in, samples.data(), 0, cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy(result.data(), in, bytes, cudaMemcpyDefault));
  CHECK(cudaMemcpy(spare.data(), result.data(), bytes, cudaMemcpyHostToHost));
  printf("rotated %llu, [12] = %d, [25] = %#x\n", digest(spare.data(), n), spare[12], spare[25]);
  CHECK(cudaFree(in));
  CHECK(cudaFree(out));
  CHECK(cudaFree(nullptr));
}
