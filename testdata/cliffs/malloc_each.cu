// Every thread allocates 64 bytes and frees them.
__global__ void k(unsigned *out) {
  unsigned g = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned *p = (unsigned *)malloc(64);
  for (int i = 0; i < 16; i++) p[i] = g + i;
  out[g] = p[g % 16];
  free(p);
}
