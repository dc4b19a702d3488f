struct Counter {
  int total;
  unsigned odd : 1;
  int low : 4;
  __device__ void add(const int &x) {
    total += x;
  }
};

template <typename T> __device__ T twice(T x) {
  return x + x;
}

__global__ void blocks(int *out) {
  extern __shared__ int stage[];
  int i = threadIdx.y * blockDim.x + threadIdx.x;
  Counter c = {0, unsigned(i & 1), -i};
  stage[i] = twice(i) + blockIdx.x;
  __syncthreads();
  c.add(stage[5 - i]);
  out[blockIdx.x * 6 + i] = c.total;
}
