// A product of halves on tensor cores, pipelined with cp.async through two swizzled buffers. Each of
// a block's 8 warps sums 64 by 32 of its 128 by 128 results.
#include <cuda_fp16.h>
constexpr int TILE = 128, DEPTH = 32;

// piece returns the address of 8 halves in a tile whose rows have the given width.
__device__ unsigned piece(const half *tile, int width, int row, int column) {
  int swizzle = width == DEPTH ? row / 2 % 4 : row % 8;
  return __cvta_generic_to_shared(tile + row * width + (column ^ swizzle) * 8);
}

__device__ void fetch(half *tile, int width, const half *from, int n) {
  for (int i = threadIdx.x; i < TILE * DEPTH / 8; i += blockDim.x) {
    int row = i / (width / 8), column = i % (width / 8);
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(piece(tile, width, row, column)), "l"(from + row * n + column * 8) : "memory");
  }
}

__global__ void tensor(const half *a, const half *b, float *c, int n) {
  __shared__ __align__(128) half ta[2][TILE * DEPTH], tb[2][DEPTH * TILE];
  int lane = threadIdx.x % 32, top = threadIdx.x / 128 * 64, left = threadIdx.x / 32 % 4 * 32;
  float sums[4][4][4] = {};
  a += blockIdx.y * TILE * n;
  b += blockIdx.x * TILE;
  for (int t = -1; t < n / DEPTH; t++) {
    if (t + 1 < n / DEPTH) {
      fetch(ta[(t + 1) % 2], DEPTH, a + (t + 1) * DEPTH, n);
      fetch(tb[(t + 1) % 2], TILE, b + (t + 1) * DEPTH * n, n);
    }
    asm volatile("cp.async.commit_group; cp.async.wait_group 1;" ::: "memory");
    __syncthreads();
    for (int k = 0; t >= 0 && k < DEPTH; k += 16) {
      unsigned x[4], y[8];
      for (int j = 0; j < 8; j += 4)
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(y[j]), "=r"(y[j + 1]), "=r"(y[j + 2]), "=r"(y[j + 3])
                     : "r"(piece(tb[t % 2], TILE, k + lane % 16, left / 8 + j / 2 + lane / 16)) : "memory");
      for (int i = 0; i < 4; i++) {
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(x[0]), "=r"(x[1]), "=r"(x[2]), "=r"(x[3])
                     : "r"(piece(ta[t % 2], DEPTH, top + i * 16 + lane % 16, k / 8 + lane / 16)) : "memory");
        for (int j = 0; j < 4; j++) {
          float *d = sums[i][j];
          asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
              : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
              : "r"(x[0]), "r"(x[1]), "r"(x[2]), "r"(x[3]), "r"(y[2 * j]), "r"(y[2 * j + 1]));
        }
      }
    }
    __syncthreads();
  }
  c += (blockIdx.y * TILE + top + lane / 4) * n + blockIdx.x * TILE + left + lane % 4 * 2;
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < 4; j++)
      for (int e = 0; e < 4; e++)
        c[(i * 16 + e / 2 * 8) * n + j * 8 + e % 2] = sums[i][j][e];
}
