// Poisson's distribution has the right mean and variance where its sequence is not a GPU's.
#include <curand_kernel.h>

#include "expect.h"

constexpr int THREADS = 256, DRAWS = 64;

__global__ void draw(double mean, unsigned *counts) {
  curandState state;
  curand_init(5, threadIdx.x, 0, &state);
  for (int i = 0; i < DRAWS; i++) counts[i * THREADS + threadIdx.x] = curand_poisson(&state, mean);
}

int main() {
  const int count = THREADS * DRAWS;
  unsigned *counts = pinned<unsigned>(count);
  for (double mean : {64.0, 700.5, 4000.0}) {
    draw<<<1, THREADS>>>(mean, counts);
    CHECK(cudaDeviceSynchronize());
    double sum = 0, squares = 0;
    for (int i = 0; i < count; i++) {
      sum += counts[i] - mean;
      squares += (counts[i] - mean) * (counts[i] - mean);
    }
    EXPECT(fabs(sum) < 4 * sqrt(mean * count));
    EXPECT(fabs(squares / count / mean - 1) < 0.05);
  }
}
