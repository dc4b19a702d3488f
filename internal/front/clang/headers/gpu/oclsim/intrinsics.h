// The intrinsic functions that one thread computes by itself.
#pragma once

#define __BUILT_IN(result, name, ...) __device__ result __##name(__VA_ARGS__) __LIBDEVICE(name);

#define __FAST(name) __device__ float __##name(float) __LIBDEVICE(fast_##name);
__FAST(cosf) __FAST(exp10f) __FAST(expf) __FAST(log10f) __FAST(log2f) __FAST(logf) __FAST(sinf)
__FAST(tanf) __FAST(tanhf)
#undef __FAST
__device__ float __fdividef(float, float) __LIBDEVICE(fast_fdividef);
__device__ float __powf(float, float) __LIBDEVICE(fast_powf);
__device__ void __sincosf(float, float *, float *) __LIBDEVICE(fast_sincosf);
__BUILT_IN(float, saturatef, float)
__BUILT_IN(float, frsqrt_rn, float)

#define __ROUNDED(result, name, ...)                                                               \
    __BUILT_IN(result, name##_rn, __VA_ARGS__) __BUILT_IN(result, name##_rz, __VA_ARGS__)          \
    __BUILT_IN(result, name##_ru, __VA_ARGS__) __BUILT_IN(result, name##_rd, __VA_ARGS__)
#define __ARITHMETIC(T, prefix)                                                                    \
    __ROUNDED(T, prefix##add, T, T) __ROUNDED(T, prefix##sub, T, T) __ROUNDED(T, prefix##mul, T, T) \
    __ROUNDED(T, prefix##div, T, T) __ROUNDED(T, prefix##rcp, T) __ROUNDED(T, prefix##sqrt, T)     \
    __ROUNDED(int, T##2int, T) __ROUNDED(unsigned, T##2uint, T)                                    \
    __ROUNDED(long long, T##2ll, T) __ROUNDED(unsigned long long, T##2ull, T)                      \
    __ROUNDED(T, ll2##T, long long) __ROUNDED(T, ull2##T, unsigned long long)
__ARITHMETIC(float, f) __ARITHMETIC(double, d)
__ROUNDED(float, fmaf, float, float, float)
__ROUNDED(float, fmaf_ieee, float, float, float)
__ROUNDED(double, fma, double, double, double)
__ROUNDED(float, int2float, int)
__ROUNDED(float, uint2float, unsigned)
__ROUNDED(float, double2float, double)
__BUILT_IN(double, int2double_rn, int)
__BUILT_IN(double, uint2double_rn, unsigned)
#undef __ARITHMETIC
#undef __ROUNDED

__BUILT_IN(int, float_as_int, float)
__BUILT_IN(unsigned, float_as_uint, float)
__BUILT_IN(float, int_as_float, int)
__BUILT_IN(float, uint_as_float, unsigned)
__BUILT_IN(long long, double_as_longlong, double)
__BUILT_IN(double, longlong_as_double, long long)
__BUILT_IN(int, double2hiint, double)
__BUILT_IN(int, double2loint, double)
__BUILT_IN(double, hiloint2double, int, int)

__BUILT_IN(unsigned, brev, unsigned)
__BUILT_IN(unsigned long long, brevll, unsigned long long)
__BUILT_IN(unsigned, byte_perm, unsigned, unsigned, unsigned)
__BUILT_IN(int, clz, int)
__BUILT_IN(int, clzll, long long)
__BUILT_IN(int, ffs, int)
__BUILT_IN(int, ffsll, long long)
__BUILT_IN(int, popc, unsigned)
__BUILT_IN(int, popcll, unsigned long long)
__BUILT_IN(int, hadd, int, int)
__BUILT_IN(int, rhadd, int, int)
__BUILT_IN(unsigned, uhadd, unsigned, unsigned)
__BUILT_IN(unsigned, urhadd, unsigned, unsigned)
__BUILT_IN(int, mul24, int, int)
__BUILT_IN(unsigned, umul24, unsigned, unsigned)
__BUILT_IN(int, mulhi, int, int)
__BUILT_IN(unsigned, umulhi, unsigned, unsigned)
__BUILT_IN(long long, mul64hi, long long, long long)
__BUILT_IN(unsigned long long, umul64hi, unsigned long long, unsigned long long)
__BUILT_IN(unsigned, sad, int, int, unsigned)
__BUILT_IN(unsigned, usad, unsigned, unsigned, unsigned)

// The operations on two 16-bit or four 8-bit fields of a word.
#define __PACKED(name, ...) __BUILT_IN(unsigned, name##2, __VA_ARGS__) __BUILT_IN(unsigned, name##4, __VA_ARGS__)
#define __TWO(name) __PACKED(name, unsigned, unsigned)
#define __SIGNS(name) __TWO(name##s) __TWO(name##u)
__PACKED(vabs, unsigned) __PACKED(vabsss, unsigned) __PACKED(vneg, unsigned) __PACKED(vnegss, unsigned)
__TWO(vadd) __TWO(vaddss) __TWO(vaddus) __TWO(vsub) __TWO(vsubss) __TWO(vsubus) __TWO(vhaddu)
__TWO(vcmpeq) __TWO(vcmpne) __TWO(vseteq) __TWO(vsetne)
__SIGNS(vabsdiff) __SIGNS(vavg) __SIGNS(vmax) __SIGNS(vmin) __SIGNS(vsad)
__SIGNS(vcmpge) __SIGNS(vcmpgt) __SIGNS(vcmple) __SIGNS(vcmplt)
__SIGNS(vsetge) __SIGNS(vsetgt) __SIGNS(vsetle) __SIGNS(vsetlt)
#undef __SIGNS
#undef __TWO
#undef __PACKED
#undef __BUILT_IN

__DEVICE unsigned __funnelshift_lc(unsigned lo, unsigned hi, unsigned n) { return ((unsigned long long)hi << 32 | lo) << umin(n, 32) >> 32; }
__DEVICE unsigned __funnelshift_rc(unsigned lo, unsigned hi, unsigned n) { return ((unsigned long long)hi << 32 | lo) >> umin(n, 32); }
__DEVICE unsigned __funnelshift_l(unsigned lo, unsigned hi, unsigned n) { return __funnelshift_lc(lo, hi, n & 31); }
__DEVICE unsigned __funnelshift_r(unsigned lo, unsigned hi, unsigned n) { return __funnelshift_rc(lo, hi, n & 31); }

__DEVICE unsigned __fns(unsigned mask, unsigned base, int offset)
{
    if (offset == 0)
        return base < 32 && mask >> base & 1 ? base : ~0u;
    for (int step = offset > 0 ? 1 : -1; base < 32; base += step) {
        if (mask >> base & 1)
            offset -= step;
        if (offset == 0)
            return base;
    }
    return ~0u;
}

#define __DOT_PRODUCTS(T, bytes, halves)                                                           \
    __DEVICE T __dp4a(bytes a, bytes b, T c) { return (unsigned)c + (a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w); } \
    __DEVICE T __dp2a_lo(halves a, bytes b, T c) { return (unsigned)c + (a.x * b.x + a.y * b.y); } \
    __DEVICE T __dp2a_hi(halves a, bytes b, T c) { return (unsigned)c + (a.x * b.z + a.y * b.w); } \
    __DEVICE bytes __as_bytes(T v) { return make_##bytes(v, v >> 8, v >> 16, v >> 24); }           \
    __DEVICE T __dp4a(T a, T b, T c) { return __dp4a(__as_bytes(a), __as_bytes(b), c); }           \
    __DEVICE T __dp2a_lo(T a, T b, T c) { return __dp2a_lo(make_##halves(a, a >> 16), __as_bytes(b), c); } \
    __DEVICE T __dp2a_hi(T a, T b, T c) { return __dp2a_hi(make_##halves(a, a >> 16), __as_bytes(b), c); }
__DOT_PRODUCTS(int, char4, short2) __DOT_PRODUCTS(unsigned, uchar4, ushort2)
#undef __DOT_PRODUCTS

// Cache hints do not change what an access gives. Lowering knows __ldg by its name.
#define __LOAD(name) template <class _Tp> __DEVICE _Tp name(const _Tp *p) { return *p; }
#define __STORE(name) template <class _Tp> __DEVICE void name(_Tp *p, __oclsim::given<_Tp> value) { *p = value; }
__LOAD(__ldg) __LOAD(__ldca) __LOAD(__ldcg) __LOAD(__ldcs) __LOAD(__ldlu) __LOAD(__ldcv)
__STORE(__stwb) __STORE(__stcg) __STORE(__stcs) __STORE(__stwt)
#undef __LOAD
#undef __STORE

__DEVICE void __trap() { __builtin_trap(); }
__DEVICE void __brkpt() { __builtin_trap(); }
__DEVICE void __nanosleep(unsigned) {}
__DEVICE void __prof_trigger(int) {}

// The clock advances with each reading, so that runs repeat and a wait on it ends.
__DEVICE long long clock64()
{
    static __device__ long long ticks;
    return __atomic_add_fetch(&ticks, 1000, __ATOMIC_RELAXED);
}
__DEVICE long clock() { return clock64(); }
