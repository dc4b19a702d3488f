// The matrix operations of a warp: PTX's, and those of mma.h. See probe.cuh.
//
// PTX leaves open how a product's sums are ordered and rounded. So the exact probes use numbers
// whose sums need no rounding, among them subnormal ones, infinities and NaNs.
#include "probe.cuh"
#include <mma.h>
using namespace nvcuda::wmma;

struct Format { int exponent, fraction, width; };
#define FORMAT(name, ...) __device__ Format name() { return {__VA_ARGS__}; }
FORMAT(f16, 5, 10, 16) FORMAT(bfloat, 8, 7, 16) FORMAT(tf32, 8, 10, 32) FORMAT(f32, 8, 23, 32) FORMAT(f64, 11, 52, 64)
FORMAT(e4m3, 4, 3, 8) FORMAT(e5m2, 5, 2, 8) FORMAT(whole, 0, 0, 32)
enum Role { A, B, C };

__device__ u32 warp() { return thread() / 32; }
__device__ u64 noise(Role role, int k) { return seeded(0x10000 * (1 + role + 3 * k)); }

__device__ u64 element(Format f, Role role, int k, bool exact)
{
    u64 r = noise(role, k), top = (1ull << f.exponent) - 1, ones = (1ull << f.fraction) - 1;
    u64 exponent = top / 2 - 1 + (r >> 56) % 3, fraction = r & ones;
    if (exact) {
        fraction &= 3ull << (f.fraction - 2);
        if (warp() % 8 == 6 && role != B) // tiny products, and nothing added to them
            exponent = 0, fraction = role == A ? fraction : 0;
        if (warp() % 8 == 7 && (r >> 40) % 97 == 0)
            exponent = top, fraction = r >> 54 & 1 ? ones : 0;
    }
    int ignored = f.width - 1 - f.exponent - f.fraction;
    return ((r >> 55 & 1) << f.exponent << f.fraction | exponent << f.fraction | fraction) << ignored | (r >> 20 & ((1 << ignored) - 1));
}

// word returns register k of an operand. Half the warps add integers that are near their limits.
__device__ __noinline__ u64 word(Format f, Role role, int k, bool exact)
{
    if (f.exponent == 0)
        return role == C && warp() % 2 ? 0x7fffff00 + noise(role, k) % 512 : (u32)noise(role, k);
    u64 packed = 0;
    for (int at = 0; at < 32; at += f.width)
        packed |= element(f, role, 4 * k + at / 8, exact) << at;
    return packed;
}

__device__ u64 pinned(Format f, u64 x)
{
    if (f.exponent == 0)
        return x;
    return f.width == 64 ? bits(__longlong_as_double(x)) : f.width == 32 ? bits(__uint_as_float(x))
         : bits(__ushort_as_half(x)) | bits(__ushort_as_half(x >> 16)) << 16;
}
template <class T> __device__ u64 digest(Format f, const T *words, int count)
{
    u64 hash = 0;
    for (int k = 0; k < count; k++)
        hash = both(hash, pinned(f, words[k]));
    return hash;
}
__device__ float sample(Format f, const u32 *words, int count)
{
    u32 x = words[thread() % count];
    return f.width == 32 ? __uint_as_float(x) : __half2float(__ushort_as_half(x));
}

// Every statement has the operands d[8], a[4], b[2] and c[8], and names those that it needs.
#define D2 "{%0, %1}, "
#define D4 "{%0, %1, %2, %3}, "
#define D8 "{%0, %1, %2, %3, %4, %5, %6, %7}, "
#define A1 "{%8}, "
#define A2 "{%8, %9}, "
#define A4 "{%8, %9, %10, %11}, "
#define B1 "{%12}, "
#define B2 "{%12, %13}, "
#define C2 "{%14, %15};"
#define C4 "{%14, %15, %16, %17};"
#define C8 "{%14, %15, %16, %17, %18, %19, %20, %21};"
#define EIGHT(each, ...) each(0, __VA_ARGS__), each(1, __VA_ARGS__), each(2, __VA_ARGS__), each(3, __VA_ARGS__), \
                         each(4, __VA_ARGS__), each(5, __VA_ARGS__), each(6, __VA_ARGS__), each(7, __VA_ARGS__)
#define OUTPUT(k, r) "+" r(d[k])
#define INPUT(k, T, r, format, role, exact) r((T)word(format(), role, k, exact))
#define MULTIPLY(T, r, text, exact, nd, a, na, b, nb, c, nc)                                       \
    T d[8] = {};                                                                                   \
    asm volatile("mma.sync.aligned." text " " D##nd A##na B##nb C##nc : EIGHT(OUTPUT, r)           \
                 : INPUT(0, T, r, a, A, exact), INPUT(1, T, r, a, A, exact), INPUT(2, T, r, a, A, exact), INPUT(3, T, r, a, A, exact), \
                   INPUT(0, T, r, b, B, exact), INPUT(1, T, r, b, B, exact), EIGHT(INPUT, T, r, c, C, exact))
#define MMA_EXACT(text, format, nd, ...) PROBE(__COUNTER__, text, 0, 0, 0, MULTIPLY(u32, "r", text, true, nd, __VA_ARGS__); out[thread()] = digest(format(), d, nd))
// A half may be one step off.
#define ULPS_f16 8192
#define ERROR_f16 2e-5
#define ULPS_f32 4
#define ERROR_f32 2e-5
#define MMA(text, format, nd, ...)                                                                 \
    MMA_EXACT(text, format, nd, __VA_ARGS__)                                                       \
    PROBE(__COUNTER__, text, 23, ULPS_##format, ERROR_##format, MULTIPLY(u32, "r", text, false, nd, __VA_ARGS__); out[thread()] = bits(sample(format(), d, nd)))

#define QUAD_PAIRS(layouts)                                                                        \
    MMA_EXACT("m8n8k4." layouts ".f16.f16.f16.f16", f16, 4, f16, 2, f16, 2, f16, 4)                \
    MMA_EXACT("m8n8k4." layouts ".f32.f16.f16.f16", f32, 8, f16, 2, f16, 2, f16, 4)                \
    MMA("m8n8k4." layouts ".f32.f16.f16.f32", f32, 8, f16, 2, f16, 2, f32, 8)
QUAD_PAIRS("row.col") QUAD_PAIRS("row.row") QUAD_PAIRS("col.col") QUAD_PAIRS("col.row")
MMA("m16n8k8.row.col.f16.f16.f16.f16", f16, 2, f16, 2, f16, 1, f16, 2)
MMA("m16n8k8.row.col.f32.f16.f16.f32", f32, 4, f16, 2, f16, 1, f32, 4)
MMA("m16n8k16.row.col.f16.f16.f16.f16", f16, 2, f16, 4, f16, 2, f16, 2)
MMA("m16n8k16.row.col.f32.f16.f16.f32", f32, 4, f16, 4, f16, 2, f32, 4)
MMA("m16n8k8.row.col.f32.bf16.bf16.f32", f32, 4, bfloat, 2, bfloat, 1, f32, 4)
MMA("m16n8k16.row.col.f32.bf16.bf16.f32", f32, 4, bfloat, 4, bfloat, 2, f32, 4)
MMA("m16n8k4.row.col.f32.tf32.tf32.f32", f32, 4, tf32, 2, tf32, 1, f32, 4)
MMA("m16n8k8.row.col.f32.tf32.tf32.f32", f32, 4, tf32, 4, tf32, 2, f32, 4)
#define BYTES(a, b)                                                                                \
    MMA("m16n8k32.row.col.f32." #a "." #b ".f32", f32, 4, a, 4, b, 2, f32, 4)                      \
    MMA_EXACT("m16n8k16.row.col.f32." #a "." #b ".f32", f32, 4, a, 2, b, 1, f32, 4)                \
    MMA_EXACT("m16n8k32.row.col.f16." #a "." #b ".f16", f16, 2, a, 4, b, 2, f16, 2)
BYTES(e4m3, e4m3) BYTES(e4m3, e5m2) BYTES(e5m2, e4m3) BYTES(e5m2, e5m2)
#define INTEGERS(k, twice, types)                                                                  \
    MMA_EXACT("m8n8k" #k ".row.col." types, whole, 2, whole, 1, whole, 1, whole, 2)                \
    MMA_EXACT("m16n8k" #k ".row.col." types, whole, 4, whole, 2, whole, 1, whole, 4)               \
    MMA_EXACT("m16n8k" #twice ".row.col." types, whole, 4, whole, 4, whole, 2, whole, 4)
INTEGERS(16, 32, "s32.s8.s8.s32") INTEGERS(16, 32, "s32.u8.s8.s32") INTEGERS(16, 32, "s32.u8.u8.s32") INTEGERS(16, 32, "satfinite.s32.s8.u8.s32")
INTEGERS(32, 64, "s32.s4.s4.s32") INTEGERS(32, 64, "s32.u4.s4.s32") INTEGERS(32, 64, "s32.u4.u4.s32") INTEGERS(32, 64, "satfinite.s32.s4.u4.s32")
INTEGERS(128, 256, "s32.b1.b1.s32.xor.popc") INTEGERS(128, 256, "s32.b1.b1.s32.and.popc")
// Doubles are summed by fused multiply-adds, so any numbers will do.
#define DOUBLES(text, exact) PROBE(__COUNTER__, text, 0, 0, 0, MULTIPLY(u64, "l", text, exact, 2, f64, 1, f64, 1, f64, 2); out[thread()] = digest(f64(), d, 2))
DOUBLES("m8n8k4.row.col.f64.f64.f64.f64", true) DOUBLES("m8n8k4.row.col.f64.f64.f64.f64", false)
DOUBLES("m8n8k4.row.col.rz.f64.f64.f64.f64", false) DOUBLES("m8n8k4.row.col.rm.f64.f64.f64.f64", false) DOUBLES("m8n8k4.row.col.rp.f64.f64.f64.f64", false)

// filled returns 2 KiB of shared memory for the warp and the role, with operands in it.
__device__ __noinline__ void *filled(Format f, Role role)
{
    __shared__ __align__(32) u32 tiles[4][3][512];
    u32 *tile = tiles[threadIdx.x / 32][role];
    for (int k = 0; k < 16; k++) {
        int at = k * 32 + threadIdx.x % 32;
        if (f.width < 64)
            tile[at] = word(f, role, k, true);
        else if (k < 8)
            ((u64 *)tile)[at] = word(f, role, k, true);
    }
    __syncwarp();
    return tile;
}

#define LDMATRIX(text, registers)                                                                  \
    PROBE(__COUNTER__, text, 0, 0, 0, u32 d[4] = {}; u32 row = __cvta_generic_to_shared(filled(whole(), A)) + seeded(0) % 128 * 16; \
          asm volatile("ldmatrix.sync.aligned.m8n8." text ".shared.b16 " registers "[%4];"         \
                       : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3]) : "r"(row) : "memory");    \
          out[thread()] = digest(whole(), d, 4))
LDMATRIX("x1", "{%0}, ") LDMATRIX("x2", D2) LDMATRIX("x4", D4) LDMATRIX("x1.trans", "{%0}, ") LDMATRIX("x2.trans", D2) LDMATRIX("x4.trans", D4)
EXACT_AFTER(u32 x; asm("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(x) : "r"(u(0))), x)

// A fragment's digest shows which element each lane holds, and how many.
template <class F> __device__ u64 digest(Format f, const F &fragment)
{
    u64 doubles[sizeof fragment.x / 8 + 1];
    u32 words[sizeof fragment.x / 4];
    memcpy(doubles, &fragment.x, sizeof fragment.x);
    memcpy(words, &fragment.x, sizeof fragment.x);
    u64 hash = f.width == 64 ? digest(f, doubles, sizeof fragment.x / 8) : digest(f, words, sizeof fragment.x / 4);
    return both(hash, F::num_elements * 100 + F::num_storage_elements);
}

// The stride leaves a gap after each row or column, if there is room for one.
template <class Stored> __device__ unsigned strideOf(int length, int lines, int perByte = 1)
{
    int bytes = (length * sizeof(Stored) / perByte + 15) / 16 * 16;
    return ((bytes + 16) * lines <= 2048 ? bytes + 16 : bytes) * perByte / sizeof(Stored);
}
__device__ bool byRows(row_major *) { return true; }
__device__ bool byRows(col_major *) { return false; }

template <int M, int N, int K, class T, class Stored, class Sum, class LayoutA, class LayoutB, int perByte = 1> struct Product {
    fragment<matrix_a, M, N, K, T, LayoutA> a;
    fragment<matrix_b, M, N, K, T, LayoutB> b;
    fragment<accumulator, M, N, K, Sum> c;
    Sum *sums;
    Format sumFormat;

    __device__ Product(Format operands, Format sum) : sums((Sum *)filled(sum, C)), sumFormat(sum)
    {
        bool aByRows = byRows((LayoutA *)0), bByRows = byRows((LayoutB *)0);
        load_matrix_sync(a, (Stored *)filled(operands, A), aByRows ? strideOf<Stored>(K, M, perByte) : strideOf<Stored>(M, K));
        load_matrix_sync(b, (Stored *)filled(operands, B), bByRows ? strideOf<Stored>(N, K) : strideOf<Stored>(K, N, perByte));
        load_matrix_sync(c, sums, aByRows ? strideOf<Sum>(N, M) : strideOf<Sum>(M, N), aByRows ? mem_row_major : mem_col_major);
    }
    __device__ u64 stored()
    {
        bool rows = byRows((LayoutB *)0);
        __syncwarp();
        store_matrix_sync(sums, c, rows ? strideOf<Sum>(N, M) : strideOf<Sum>(M, N), rows ? mem_row_major : mem_col_major);
        __syncwarp();
        u64 memory = sumFormat.width == 64 ? digest(sumFormat, (u64 *)sums + threadIdx.x % 32 * 8, 8) : digest(sumFormat, (u32 *)sums + threadIdx.x % 32 * 16, 16);
        return both(memory, digest(sumFormat, c));
    }
};
#define WMMA_WITH(multiply, operands, sum, ...)                                                    \
    PROBE(__COUNTER__, #multiply " " #__VA_ARGS__, 0, 0, 0, Product<__VA_ARGS__> p(operands(), sum()); multiply; \
          out[thread()] = both(both(digest(whole(), p.a), digest(whole(), p.b)), p.stored()))
#define WMMA(...) WMMA_WITH(mma_sync(p.c, p.a, p.b, p.c), __VA_ARGS__)
#define LAYOUTS(...) WMMA(__VA_ARGS__, row_major, col_major) WMMA(__VA_ARGS__, col_major, row_major)
#define SHAPES(operands, sum, ...) LAYOUTS(operands, sum, 16, 16, 16, __VA_ARGS__) LAYOUTS(operands, sum, 32, 8, 16, __VA_ARGS__) LAYOUTS(operands, sum, 8, 32, 16, __VA_ARGS__)
SHAPES(f16, f16, half, half, half) SHAPES(f16, f32, half, half, float) SHAPES(bfloat, f32, bf16, bf16, float)
SHAPES(whole, whole, signed char, signed char, int) SHAPES(whole, whole, unsigned char, unsigned char, int)
LAYOUTS(tf32, f32, 16, 16, 8, precision::tf32, float, float) LAYOUTS(f64, f64, 8, 8, 4, double, double, double)
WMMA(f16, f32, 16, 16, 16, half, half, float, row_major, row_major) WMMA(f16, f32, 16, 16, 16, half, half, float, col_major, col_major)
WMMA_WITH(mma_sync(p.c, p.a, p.b, p.c, true), whole, whole, 16, 16, 16, signed char, signed char, int, row_major, col_major)
WMMA(whole, whole, 8, 8, 32, experimental::precision::s4, char, int, row_major, col_major, 2)
WMMA(whole, whole, 8, 8, 32, experimental::precision::u4, char, int, row_major, col_major, 2)
WMMA_WITH(bmma_sync(p.c, p.a, p.b, p.c), whole, whole, 8, 8, 128, experimental::precision::b1, char, int, row_major, col_major, 8)
WMMA_WITH(bmma_sync(p.c, p.a, p.b, p.c, experimental::bmmaBitOpAND), whole, whole, 8, 8, 128, experimental::precision::b1, char, int, row_major, col_major, 8)
#define MIXED(From, from, To, to)                                                                  \
    PROBE(__COUNTER__, "mma_sync from " #From " to " #To, 0, 0, 0, Product<16, 16, 16, half, half, From, row_major, col_major> p(f16(), from()); \
          fragment<accumulator, 16, 16, 16, To> d; mma_sync(d, p.a, p.b, p.c); out[thread()] = digest(to(), d))
MIXED(half, f16, float, f32) MIXED(float, f32, half, f16)
#define FILL(value, ...) PROBE(__COUNTER__, "fill_fragment " #__VA_ARGS__, 0, 0, 0, fragment<__VA_ARGS__> x; fill_fragment(x, value); out[thread()] = digest(whole(), x))
FILL(1.5f, matrix_a, 16, 16, 16, half, row_major) FILL(3, accumulator, 32, 8, 16, float) FILL(-7, matrix_b, 8, 32, 16, signed char, col_major)
FILL(-3, matrix_a, 8, 8, 32, experimental::precision::s4, row_major) FILL(1, matrix_b, 8, 8, 128, experimental::precision::b1, col_major)
EXACT(__float_to_tf32(f(0)))
