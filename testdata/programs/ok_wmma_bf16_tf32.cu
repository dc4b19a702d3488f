// One product done twice: with 32x8x16 bfloat16 fragments by columns, and 16x16x8 tf32 fragments by rows.
// options: -arch=sm_80
// only: cuda
#include <cstdio>
#include <cuda_bf16.h>
#include <mma.h>
using namespace nvcuda;
constexpr int M = 64, N = 32, K = 48;

__global__ void with_bf16(const __nv_bfloat16 *a, const __nv_bfloat16 *b, float *c) {
    int row = blockIdx.x * 32, col = threadIdx.y * 8;
    wmma::fragment<wmma::matrix_a, 32, 8, 16, __nv_bfloat16, wmma::col_major> fa;
    wmma::fragment<wmma::matrix_b, 32, 8, 16, __nv_bfloat16, wmma::col_major> fb;
    wmma::fragment<wmma::accumulator, 32, 8, 16, float> acc;
    wmma::fill_fragment(acc, 0.0f);
    for (int k = 0; k < K; k += 16) {
        wmma::load_matrix_sync(fa, a + k * M + row, M);
        wmma::load_matrix_sync(fb, b + col * K + k, K);
        wmma::mma_sync(acc, fa, fb, acc);
    }
    wmma::store_matrix_sync(c + col * M + row, acc, M, wmma::mem_col_major);
}

__global__ void with_tf32(const float *a, const float *b, float *c) {
    int row = blockIdx.x * 16, col = threadIdx.y * 16;
    wmma::fragment<wmma::matrix_a, 16, 16, 8, wmma::precision::tf32, wmma::row_major> fa;
    wmma::fragment<wmma::matrix_b, 16, 16, 8, wmma::precision::tf32, wmma::row_major> fb;
    wmma::fragment<wmma::accumulator, 16, 16, 8, float> acc;
    wmma::fill_fragment(acc, 0.0f);
    for (int k = 0; k < K; k += 8) {
        wmma::load_matrix_sync(fa, a + row * K + k, K);
        wmma::load_matrix_sync(fb, b + k * N + col, N);
        for (int i = 0; i < fa.num_elements; i++) fa.x[i] = wmma::__float_to_tf32(fa.x[i]);
        for (int i = 0; i < fb.num_elements; i++) fb.x[i] = wmma::__float_to_tf32(fb.x[i]);
        wmma::mma_sync(acc, fa, fb, acc);
    }
    wmma::store_matrix_sync(c + row * N + col, acc, N, wmma::mem_row_major);
}

template <class T, int n> T *upload(T (&v)[n]) {
    T *p;
    cudaMalloc(&p, sizeof v);
    cudaMemcpy(p, v, sizeof v, cudaMemcpyHostToDevice);
    return p;
}

int main() {
    static float a[M * K], b[K * N], c[2][M * N];
    static __nv_bfloat16 at[K * M], bt[N * K];
    for (int i = 0; i < M * K; i++) at[i % K * M + i / K] = __float2bfloat16(a[i] = i * 3 % 17 - 8);
    for (int i = 0; i < K * N; i++) bt[i % N * K + i / N] = __float2bfloat16(b[i] = i * 5 % 7 - 3);
    for (float &x : a) x *= 1.0f + 1.0f / 16384;  // rounding to tf32 takes this away again
    float *dc;
    cudaMalloc(&dc, sizeof c);
    with_bf16<<<M / 32, dim3(32, N / 8)>>>(upload(at), upload(bt), dc);
    with_tf32<<<M / 16, dim3(32, N / 16)>>>(upload(a), upload(b), dc + M * N);
    if (cudaMemcpy(c, dc, sizeof c, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
    unsigned sum = 0, wrong = 0;
    for (int i = 0; i < M * N; i++) {
        wrong += c[1][i] != c[0][i % N * M + i / N];
        sum = sum * 31 + (int)c[1][i];
    }
    printf("checksum %u\nwrong %u\n", sum, wrong);
}
