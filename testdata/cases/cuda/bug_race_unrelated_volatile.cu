// The reader has no fence and data is not volatile. A volatile read of another variable, in shared memory, orders nothing.
__global__ void k(int *data, int *ready, int *out) {
  __shared__ volatile int scale;
  scale = 2;
  if (blockIdx.x == 0) {
    *data = 7; // want: data-race
    __threadfence();
    atomicExch(ready, 1);
  } else {
    while (!atomicAdd(ready, 0)) {}
    int s = scale;
    *out = s * *data; // want: data-race
  }
}
