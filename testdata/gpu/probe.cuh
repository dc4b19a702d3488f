// A probe is a kernel that evaluates one expression on edge and seeded random inputs, which it
// computes with integer arithmetic alone. The same source runs on oclsim and, through main below, on
// a GPU. To record again:
//
//   nvcc -arch=sm_90 -std=c++17 -fmad=false -o probes probes.cu && ./probes > probes.txt
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <stdio.h>

typedef unsigned u32;
typedef unsigned long long u64;
typedef __nv_bfloat16 bf16;
typedef __nv_bfloat162 bf162;

__device__ u32 thread() { return blockIdx.x * blockDim.x + threadIdx.x; }

__device__ u64 seeded(int k)
{
    u64 z = (thread() * 16ull + k + 1) * 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

// edge returns which of 16 edge values operand k takes, or -1. Even threads below 512 go through
// all pairs, the first 16 of them through every value of each operand.
__device__ int edge(int k)
{
    u32 n = thread() / 2;
    return thread() % 2 || n >= 256 ? -1 : k == 0 ? n % 16 : (n / 16 * (2 * k - 1) + n * (2 * k + 1)) % 16;
}

// real makes a float with the given widths: an edge value, any bits, or a moderate number.
__device__ __noinline__ u64 real(int k, int exponent, int fraction)
{
    u64 unit = 1ull << fraction, one = ((1ull << (exponent - 1)) - 1) * unit, sign = unit << exponent, inf = sign - unit;
    u64 edges[16] = {0, sign, one, sign | one, inf, sign | inf, inf | unit / 2, 1, sign | (unit - 1), unit, inf - 1,
                     sign | (inf - 1), one - unit, sign | one | unit / 2, one + unit + unit / 4, one + 1};
    if (edge(k) >= 0)
        return edges[edge(k)];
    u64 r = seeded(k), choice = seeded(k + 8), mantissa = r & (sign | (unit - 1));
    switch (choice % 8) {
    case 0: return r & (sign | (sign - 1));
    case 1: return (mantissa & ~(unit / 64 - 1)) | (one + choice / 8 % 7 * unit);
    case 2: return mantissa | (one + choice / 8 % (exponent > 5 ? 66 : 15) * unit);
    default: return mantissa | (one - 4 * unit + choice / 8 % 8 * unit);
    }
}

__device__ __noinline__ u64 integer(int k, int bits)
{
    u64 top = 1ull << (bits - 1);
    u64 edges[16] = {0, 1, 2, 31, 32, 33, ~0ull, ~1ull, top, top - 1, top + 1, 0x800000, 0x1000001, 0xffff, 0x80ff7f00, 0x7fff8000};
    if (edge(k) >= 0)
        return edges[edge(k)];
    return seeded(k + 8) % 2 ? seeded(k) : (long long)seeded(k) >> seeded(k + 8) / 2 % 64;
}

// The operands, by type and position.
__device__ float f(int k) { return __uint_as_float(real(k, 8, 23)); }
__device__ double d(int k) { return __longlong_as_double(real(k, 11, 52)); }
__device__ half h(int k) { return __ushort_as_half(real(k, 5, 10)); }
__device__ bf16 b(int k) { return __ushort_as_bfloat16(real(k, 8, 7)); }
__device__ half2 h2(int k) { return __halves2half2(h(k), h(k + 3)); }
__device__ bf162 b2(int k) { return __halves2bfloat162(b(k), b(k + 3)); }
__device__ u32 u(int k) { return integer(k, 32); }
__device__ int i(int k) { return u(k); }
__device__ u64 ul(int k) { return integer(k, 64); }
__device__ long long l(int k) { return ul(k); }
// within keeps a number in a range, by replacing it if need be.
template <class T> __device__ T within(T x, double low, double high) { return x >= low && x <= high ? x : T((low + 3 * high) / 4); }

// Results are widened to 64 bits, and all NaNs count as one.
template <class T> __device__ u64 bits(T x) { return x; }
__device__ u64 bits(float x) { return x != x ? 0x7fc00000 : __float_as_uint(x); }
__device__ u64 bits(double x) { return x != x ? 0x7ff8000000000000 : __double_as_longlong(x); }
__device__ u64 bits(half x) { return (__half_as_ushort(x) & 0x7fff) > 0x7c00 ? 0x7e00 : __half_as_ushort(x); }
__device__ u64 bits(bf16 x) { return (__bfloat16_as_ushort(x) & 0x7fff) > 0x7f80 ? 0x7fc0 : __bfloat16_as_ushort(x); }
__device__ u64 bits(half2 x) { return bits(x.x) | bits(x.y) << 16; }
__device__ u64 bits(bf162 x) { return bits(x.x) | bits(x.y) << 16; }
__device__ u64 bits(float2 x) { return bits(x.x) | bits(x.y) << 32; }
template <class T, class U> __device__ u64 both(T x, U y) { return bits(x) * 0x9e3779b97f4a7c15 + bits(y); }

struct Probe {
    static inline Probe *all[2000];
    static inline int count;
    void (*kernel)(u64 *);
    const char *name, *text;
    // An approximate result has so many bits of fraction, and may be off by the greater of ulps
    // units in the last place and absolute. An exact one has ulps 0.
    int fraction;
    double ulps, absolute;
    Probe(void (*kernel)(u64 *), const char *name, const char *text, int fraction, double ulps, double absolute)
        : kernel(kernel), name(name), text(text), fraction(fraction), ulps(ulps), absolute(absolute) { all[count++] = this; }
};

#define PROBE_NUMBERED(n, text, fraction, ulps, absolute, ...)                                     \
    extern "C" __global__ void probe##n(u64 *out) { __VA_ARGS__; }                                 \
    static Probe entry##n(probe##n, "probe" #n, text, fraction, ulps, absolute);
#define PROBE(n, ...) PROBE_NUMBERED(n, __VA_ARGS__)
// The forms ending in AFTER have statements before the expression.
#define EXACT_AFTER(statements, ...) PROBE(__COUNTER__, #statements " " #__VA_ARGS__, 0, 0, 0, statements; out[thread()] = bits(__VA_ARGS__))
#define EXACT(...) PROBE(__COUNTER__, #__VA_ARGS__, 0, 0, 0, out[thread()] = bits(__VA_ARGS__))
#define NEAR_AFTER(fraction, ulps, absolute, statements, ...)                                      \
    PROBE(__COUNTER__, #statements " " #__VA_ARGS__, fraction, ulps, absolute, statements; out[thread()] = bits(__VA_ARGS__))
#define NEAR(fraction, ulps, absolute, ...) PROBE(__COUNTER__, #__VA_ARGS__, fraction, ulps, absolute, out[thread()] = bits(__VA_ARGS__))

// Each line is a kernel, its expression, its tolerance, and results in hexadecimal: the first 96 of an
// approximate probe, and a hash of all 1024 of an exact one. Given any argument, it lists them all.
int main(int argc, char **)
{
    static u64 results[1024];
    u64 *out;
    cudaMalloc(&out, sizeof results);
    for (int n = 0; n < Probe::count; n++) {
        Probe &p = *Probe::all[n];
        p.kernel<<<8, 128>>>(out);
        if (cudaMemcpy(results, out, sizeof results, cudaMemcpyDeviceToHost) != cudaSuccess) {
            fprintf(stderr, "%s failed\n", p.text);
            return 1;
        }
        printf("%s\t%s\t%d %g %g\t", p.name, p.text, p.fraction, p.ulps, p.absolute);
        u64 hash = 0;
        for (u64 r : results)
            hash = (hash ^ hash >> 29 ^ r) * 0x9e3779b97f4a7c15 + 1;
        int listed = argc > 1 ? 1024 : p.ulps > 0 ? 96 : 0;
        for (int t = 0; t < listed; t++)
            printf(t ? " %llx" : "%llx", results[t]);
        listed ? printf("\n") : printf("%llx\n", hash);
    }
}
