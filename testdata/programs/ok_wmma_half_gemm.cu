// D = 2AB - C on tensor cores: half inputs, A by rows and B by columns, one warp to a tile.
// options: -arch=sm_80
// only: cuda
#include <cstdio>
#include <cuda_fp16.h>
#include <mma.h>
using namespace nvcuda;
constexpr int M = 48, N = 80, K = 64;

__global__ void gemm(const half *a, const half *b, const float *c, float *d) {
    int warp = threadIdx.x / 32;
    int row = blockIdx.y * 32 + warp / 2 * 16, col = blockIdx.x * 32 + warp % 2 * 16;
    if (row >= M || col >= N) return;
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> fa;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> fb;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> acc, old;
    wmma::fill_fragment(acc, 0.0f);
    for (int k = 0; k < K; k += 16) {
        wmma::load_matrix_sync(fa, a + row * K + k, K);
        wmma::load_matrix_sync(fb, b + col * K + k, K);
        wmma::mma_sync(acc, fa, fb, acc);
    }
    wmma::load_matrix_sync(old, c + row * N + col, N, wmma::mem_row_major);
    for (int i = 0; i < acc.num_elements; i++) acc.x[i] = 2.0f * acc.x[i] - old.x[i];
    wmma::store_matrix_sync(d + row * N + col, acc, N, wmma::mem_row_major);
}

int main() {
    static half a[M * K], b[N * K];
    static float c[M * N], d[M * N];
    for (int i = 0; i < M * K; i++) a[i] = __float2half(i * 7 % 11 - 5);
    for (int i = 0; i < N * K; i++) b[i] = __float2half(i * 5 % 13 - 6);
    for (int i = 0; i < M * N; i++) c[i] = i % 97;
    half *da, *db;
    float *dc, *dd;
    cudaMalloc(&da, sizeof a); cudaMalloc(&db, sizeof b); cudaMalloc(&dc, sizeof c); cudaMalloc(&dd, sizeof d);
    cudaMemcpy(da, a, sizeof a, cudaMemcpyHostToDevice);
    cudaMemcpy(db, b, sizeof b, cudaMemcpyHostToDevice);
    cudaMemcpy(dc, c, sizeof c, cudaMemcpyHostToDevice);
    gemm<<<dim3((N + 31) / 32, (M + 31) / 32), 128>>>(da, db, dc, dd);
    if (cudaMemcpy(d, dd, sizeof d, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
    unsigned sum = 0, wrong = 0;
    for (int i = 0; i < M * N; i++) {
        float dot = 0;
        for (int k = 0; k < K; k++) dot += __half2float(a[i / N * K + k]) * __half2float(b[i % N * K + k]);
        wrong += d[i] != 2 * dot - c[i];
        sum = sum * 31 + (int)d[i];
    }
    printf("checksum %u\nwrong %u\n", sum, wrong);
}
