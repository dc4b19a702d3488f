// A half GEMM from cp.async, ldmatrix and mma.sync, with two swizzled buffers in shared memory.
// options: -arch=sm_80
// only: cuda
#include <cstdio>
#include <cuda_fp16.h>
constexpr int M = 128, N = 64, K = 256, T = 64;

__device__ unsigned chunk(const half *tile, int row, int c) {
    return (unsigned)__cvta_generic_to_shared(tile + row * T + (c ^ (row & 7)) * 8);
}
__device__ void fetch(half *tile, const half *src, int ld) {
    for (int i = threadIdx.x; i < T * 8; i += blockDim.x)
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(chunk(tile, i / 8, i % 8)), "l"(src + i / 8 * ld + i % 8 * 8) : "memory");
}
__device__ void commit() { asm volatile("cp.async.commit_group;" ::: "memory"); }

__global__ void gemm(const half *a, const half *b, float *c) {
    __shared__ __align__(128) half sa[2][T * T], sb[2][T * T];
    int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
    float acc[8][4] = {};
    a += blockIdx.x * T * K;
    auto stage = [&](int t) { fetch(sa[t & 1], a + t * T, K); fetch(sb[t & 1], b + t * T * N, N); };
    stage(0);
    commit();
    for (int t = 0; t < K / T; t++) {
        if (t + 1 < K / T) stage(t + 1);
        commit();
        asm volatile("cp.async.wait_group 1;" ::: "memory");
        __syncthreads();
        for (int k = 0; k < T / 16; k++) {
            unsigned x[4], y[2], pa = chunk(sa[t & 1], warp * 16 + lane % 16, k * 2 + lane / 16);
            asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];" : "=r"(x[0]), "=r"(x[1]), "=r"(x[2]), "=r"(x[3]) : "r"(pa) : "memory");
#pragma unroll
            for (int j = 0; j < 8; j++) {
                unsigned pb = chunk(sb[t & 1], k * 16 + lane % 16, j);
                asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0,%1}, [%2];" : "=r"(y[0]), "=r"(y[1]) : "r"(pb) : "memory");
                asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
                             : "+f"(acc[j][0]), "+f"(acc[j][1]), "+f"(acc[j][2]), "+f"(acc[j][3])
                             : "r"(x[0]), "r"(x[1]), "r"(x[2]), "r"(x[3]), "r"(y[0]), "r"(y[1]));
            }
        }
        __syncthreads();  // the next turn refills this buffer
    }
    c += (blockIdx.x * T + warp * 16 + lane / 4) * N + lane % 4 * 2;
    for (int j = 0; j < 8; j++)
        for (int e = 0; e < 4; e++) c[e / 2 * 8 * N + j * 8 + e % 2] = acc[j][e];
}

int main() {
    static half a[M * K], b[K * N];
    static float c[M * N];
    for (int i = 0; i < M * K; i++) a[i] = __float2half(i * 7 % 13 - 6);
    for (int i = 0; i < K * N; i++) b[i] = __float2half(i * 3 % 11 - 5);
    half *da, *db;
    float *dc;
    cudaMalloc(&da, sizeof a); cudaMalloc(&db, sizeof b); cudaMalloc(&dc, sizeof c);
    cudaMemcpy(da, a, sizeof a, cudaMemcpyHostToDevice);
    cudaMemcpy(db, b, sizeof b, cudaMemcpyHostToDevice);
    gemm<<<M / T, 128>>>(da, db, dc);
    if (cudaMemcpy(c, dc, sizeof c, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
    unsigned sum = 0, wrong = 0;
    for (int i = 0; i < M * N; i++) {
        int dot = 0;
        for (int k = 0; k < K; k++) dot += ((i / N * K + k) * 7 % 13 - 6) * ((k * N + i % N) * 3 % 11 - 5);
        wrong += c[i] != dot;
        sum = sum * 31 + (int)c[i];
    }
    printf("checksum %u\nwrong %u\n", sum, wrong);
}
