// The tiled matrix product of matmul_opencl.sim as an HPVM graph, on the same data.
//
//   product -> block[n/TILE, n/TILE] -> { make_tiles, cell[TILE, TILE] }
#include <hpvm.h>
#include <stdlib.h>

#ifndef N
#define N 512
#endif
#define TILE 16
#define MATRICES float *a, size_t a_bytes, float *b, size_t b_bytes, float *c, size_t c_bytes, int n
enum { MATRIX_PORTS = 7 };

void make_tiles(void) {
  size_t bytes = TILE * TILE * sizeof(float);
  void *ta = __hpvm__malloc(bytes), *tb = __hpvm__malloc(bytes);
  __hpvm__return(4, ta, bytes, tb, bytes);
}

void cell(MATRICES, float (*ta)[TILE], size_t ta_bytes, float (*tb)[TILE], size_t tb_bytes) {
  __hpvm__hint(GPU_TARGET);
  __hpvm__attributes(4, a, b, ta, tb, 3, c, ta, tb);
  void *me = __hpvm__getNode(), *block = __hpvm__getParentNode(me);
  int x = __hpvm__getNodeInstanceID_x(me), y = __hpvm__getNodeInstanceID_y(me);
  int col = __hpvm__getNodeInstanceID_x(block) * TILE + x, row = __hpvm__getNodeInstanceID_y(block) * TILE + y;
  float sum = 0;
  for (int t = 0; t < n; t += TILE) {
    ta[y][x] = a[row * n + t + x];
    tb[y][x] = b[(t + y) * n + col];
    __hpvm__barrier();
    for (int k = 0; k < TILE; k++)
      sum += ta[y][k] * tb[k][x];
    __hpvm__barrier();
  }
  c[row * n + col] = sum;
}

void block(MATRICES) {
  void *tiles = __hpvm__createNodeND(0, make_tiles);
  void *cells = __hpvm__createNodeND(2, cell, (size_t)TILE, (size_t)TILE);
  for (int port = 0; port < MATRIX_PORTS; port++)
    __hpvm__bindIn(cells, port, port, 0);
  for (int port = 0; port < 4; port++)
    __hpvm__edge(tiles, cells, 1, port, MATRIX_PORTS + port, 0);
}

void product(MATRICES) {
  void *blocks = __hpvm__createNodeND(2, block, (size_t)(N / TILE), (size_t)(N / TILE));
  for (int port = 0; port < MATRIX_PORTS; port++)
    __hpvm__bindIn(blocks, port, port, 0);
}

int main(void) {
  size_t bytes = N * N * sizeof(float);
  float *a = malloc(bytes), *b = malloc(bytes), *c = malloc(bytes);
  for (int i = 0; i < N * N; i++) {
    a[i] = i;
    b[i] = N * N - 1 - i;
  }
  struct __attribute__((packed)) {
    float *a;
    size_t a_bytes;
    float *b;
    size_t b_bytes;
    float *c;
    size_t c_bytes;
    int n;
  } args = {a, bytes, b, bytes, c, bytes, N};

  __hpvm__init();
  llvm_hpvm_track_mem(a, bytes);
  llvm_hpvm_track_mem(b, bytes);
  llvm_hpvm_track_mem(c, bytes);
  __hpvm__wait(__hpvm__launch(0, product, &args));
  llvm_hpvm_request_mem(c, bytes);
  __hpvm__cleanup();
  return !(c[N * N - 1] > 0);
}
