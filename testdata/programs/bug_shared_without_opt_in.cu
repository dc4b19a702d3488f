// Asks for 60 KB of dynamic shared memory without opting in; only the wait is checked, and it does not report a refused launch.
// only: cuda
#include <cstdio>
#include <cstdlib>
#include <vector>
#define CHECK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { printf("line %d: %s\n", __LINE__, cudaGetErrorName(e_)); exit(1); } } while (0)
template <class T> unsigned long long digest(const T *v, size_t n) {
  unsigned long long h = 0;
  for (size_t i = 0; i < n; i++) h = h * 1000003 + (long long)v[i];
  return h;
}

__global__ void flip(int *data, int tile) {
  extern __shared__ int staged[];
  int *mine = data + blockIdx.x * tile;
  for (int i = threadIdx.x; i < tile; i += blockDim.x) staged[i] = mine[i];
  __syncthreads();
  for (int i = threadIdx.x; i < tile; i += blockDim.x) mine[i] = staged[tile - 1 - i] + blockIdx.x;
}

int main() {
  const int tile = 15360, tiles = 2, n = tile * tiles, sharedBytes = tile * sizeof(int);
  int plain, optIn, grid, block;
  CHECK(cudaDeviceGetAttribute(&plain, cudaDevAttrMaxSharedMemoryPerBlock, 0));
  CHECK(cudaDeviceGetAttribute(&optIn, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0));
  printf("needs opting in: %d, fits: %d\n", sharedBytes > plain, sharedBytes <= optIn);
  CHECK(cudaOccupancyMaxPotentialBlockSize(&grid, &block, flip, 0, 256));
  printf("usable block size: %d\n", block >= 32 && block <= 256 && grid > 0);

  std::vector<int> values(n);
  for (int i = 0; i < n; i++) values[i] = i * 17 % 4099;
  int *data;
  CHECK(cudaMalloc(&data, n * sizeof(int)));
  CHECK(cudaMemcpy(data, values.data(), n * sizeof(int), cudaMemcpyHostToDevice));
  flip<<<tiles, block, sharedBytes>>>(data, tile);  // want: invalid-launch
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaMemcpy(values.data(), data, n * sizeof(int), cudaMemcpyDeviceToHost));
  printf("flipped %llu\n", digest(values.data(), n));
  CHECK(cudaFree(data));
}
