// Reverses 64 numbers through shared memory. Take out the barrier to see the workflow fail.
#include <cstdio>
#include <numeric>

constexpr int count = 64;

__global__ void reverse(int *data) {
  __shared__ int tile[count];
  tile[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = tile[count - 1 - threadIdx.x];
}

int main() {
  int numbers[count];
  std::iota(numbers, numbers + count, 0);

  int *data;
  cudaMalloc(&data, sizeof numbers);
  cudaMemcpy(data, numbers, sizeof numbers, cudaMemcpyHostToDevice);
  reverse<<<1, count>>>(data);
  cudaMemcpy(numbers, data, sizeof numbers, cudaMemcpyDeviceToHost);
  cudaFree(data);

  for (int i = 0; i < count; i++) {
    if (numbers[i] != count - 1 - i) {
      std::printf("element %d is %d\n", i, numbers[i]);
      return 1;
    }
  }
}
