#include <mma.h>
using namespace nvcuda::wmma;

// p has the matrix that lacks an element, and the index of the result that decides a branch.
extern "C" __global__ void unset(const int *p)
{
    __shared__ __align__(32) half m[3][256];
    for (int i = threadIdx.x; i < 3 * 256; i += 32)
        if (i != p[0] * 256 + 9 * 16 + 3)
            m[i / 256][i % 256] = 1;
    __syncwarp();
    fragment<matrix_a, 16, 16, 16, half, row_major> a;
    fragment<matrix_b, 16, 16, 16, half, row_major> b;
    fragment<accumulator, 16, 16, 16, half> c;
    load_matrix_sync(a, m[0], 16);
    load_matrix_sync(b, m[1], 16);
    load_matrix_sync(c, m[2], 16, mem_row_major);
    mma_sync(c, a, b, c);
    store_matrix_sync(m[2], c, 16, mem_row_major);
    __syncwarp();
    if ((float)m[2][p[1]] > 17)
        __trap();
}

// p has the lane and the first bit of the element that decides a branch.
extern "C" __global__ void transposed(const int *p)
{
    __shared__ __align__(16) short m[8][8];
    for (int i = threadIdx.x; i < 64; i += 32)
        if (i != 5 * 8 + 2)
            m[i / 8][i % 8] = 0;
    __syncwarp();
    unsigned x;
    asm("ldmatrix.sync.aligned.m8n8.x1.trans.b16 {%0}, [%1];" : "=r"(x) : "l"(&m[0][0] + 8 * threadIdx.x) : "memory");
    if (threadIdx.x == p[0] && (short)(x >> p[1]) != 0)
        __trap();
}

extern "C" __global__ void early(const int *threads)
{
    unsigned x = 0;
    if (threadIdx.x < *threads)
        asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;" : "+r"(x));
}

__device__ __align__(32) half source[512];
template <class Layout> __device__ void load(const int *p)
{
    fragment<matrix_a, 16, 16, 16, half, Layout> a;
    load_matrix_sync(a, source + p[0] + threadIdx.x / 31 * p[2], p[1]);
}
extern "C" __global__ void byRows(const int *p) { load<row_major>(p); }
extern "C" __global__ void byColumns(const int *p) { load<col_major>(p); }

// The product of a matrix's first four columns and rows, added to a fragment of ones.
extern "C" __global__ void assembly()
{
    __shared__ __align__(32) double m[64], result[64];
    int t = threadIdx.x;
    m[t] = t;
    m[t + 32] = t + 32;
    __syncwarp();
    asm volatile("{ .reg .f64 a, b, c<2>; mov.f64 c0, 1.0;"
                 "wmma.load.a.sync.aligned.row.m8n8k4.f64 {a}, [%0], 8;"
                 "wmma.load.b.sync.aligned.row.m8n8k4.f64 {b}, [%0];"
                 "wmma.mma.sync.aligned.row.row.m8n8k4.f64.f64.f64.f64 {c0, c1}, {a}, {b}, {c0, c0};"
                 "wmma.store.d.sync.aligned.col.m8n8k4.f64 [%1], {c0, c1}; }" ::"l"(m), "l"(result) : "memory");
    __syncwarp();
    double want = 1;
    for (int k = 0; k < 4; k++)
        want += m[t % 8 * 8 + k] * m[k * 8 + t / 8];
    if (result[t] != want)
        __trap();
}
