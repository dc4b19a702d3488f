// The 16-bit floating-point types, included once for each. The including file defines:
//   __T, __T2, __RAW, __RAW2   the type, its pair, and their raw forms
//   __STORAGE                  the type of the value's one member
//   __NAME(before, after)      a function's name around the type's word
//   __WIDEN(x), __NARROW(f)    storage to float, and back to the nearest
//   __FMA(a, b, c)             on bits, rounded once; only for the device
//   __ATOMIC_ADD(p, bits)      returns the old bits
//   __NO_OPERATORS, __NO_PAIR_OPERATORS   if the program defines those itself
// A float has more than twice the bits of either type, so rounding its sum, product, quotient or
// root a second time is harmless. Nothing here branches on a value: converting or combining one that
// is uninitialised is no fault until the result is used.
#pragma GCC system_header

#define __WITH_MODES(each, ...) each(_rn, __VA_ARGS__) each(_rz, __VA_ARGS__) each(_ru, __VA_ARGS__) each(_rd, __VA_ARGS__)
#define __CAST(I) __host__ __device__ explicit operator I() const { return __oclsim::saturated<I>(__WIDEN(__x)); }

struct __T {
    __STORAGE __x;
    __T() = default;
    __host__ __device__ __T(float f) : __x(__NARROW(f)) {}
    __host__ __device__ __T(double d) : __T(__oclsim::to_odd(d)) {}
    template <class _Integer, class = typename __oclsim::enable_if<!__is_class(_Integer), decltype(_Integer() % 2)>::type>
    __host__ __device__ __T(_Integer i) : __T(sizeof(_Integer) < 4 ? (float)i : __oclsim::to_odd(i)) {}
    constexpr __T(__RAW raw) : __x(__builtin_bit_cast(__STORAGE, raw.x)) {}
    __host__ __device__ operator float() const { return __WIDEN(__x); }
    __host__ __device__ operator float() const volatile { return __WIDEN(__x); }
    __host__ __device__ operator __RAW() const { return {__builtin_bit_cast(unsigned short, __x)}; }
    __OCLSIM_EACH_INTEGER(__CAST)
    // As templates, these leave the type trivially copyable.
    template <class = void> __host__ __device__ __T(const volatile __T &other) : __x(other.__x) {}
    template <class = void> __host__ __device__ void operator=(const __T &other) volatile { __x = other.__x; }
    template <class _Self, class = typename __oclsim::enable_if<__is_same(_Self, volatile __T)>::type>
    __host__ __device__ void operator=(_Self &other) volatile { __x = other.__x; }
};

struct __align__(4) __T2 {
    __T x, y;
    __T2() = default;
    constexpr __T2(const __T &x, const __T &y) : x(x), y(y) {}
    constexpr __T2(__RAW2 raw) : x(__RAW{raw.x}), y(__RAW{raw.y}) {}
    __host__ __device__ operator __RAW2() const { return {__RAW(x).x, __RAW(y).x}; }
};

#define __BITS __NAME(__, _as_ushort)
#define __FROM_BITS __NAME(__ushort_as_, )
__ANYWHERE unsigned short __BITS(__T a) { return __builtin_bit_cast(unsigned short, a.__x); }
__ANYWHERE short __NAME(__, _as_short)(__T a) { return __BITS(a); }
__ANYWHERE __T __FROM_BITS(unsigned short bits) { return __RAW{bits}; }
__ANYWHERE __T __NAME(__short_as_, )(short bits) { return __FROM_BITS(bits); }

__ANYWHERE float __NAME(__, 2float)(__T a) { return a; }
__ANYWHERE __T __NAME(__double2, )(double d) { return d; }
__ANYWHERE __T __NAME(__float2, )(float f) { return f; }
__ANYWHERE __T __NAME(__float2, _rn)(float f) { return f; }
// The other modes step from the nearest value if that lies on the wrong side.
__ANYWHERE __T __NAME(__float2, _rz)(float f) { __T a = f; return __FROM_BITS(__BITS(a) - (__builtin_fabsf(a) > __builtin_fabsf(f))); }
__ANYWHERE __T __NAME(__float2, _ru)(float f) { __T a = f; return __FROM_BITS(__BITS(a) + ((float)a < f) * (1 - 2 * (f < 0))); }
__ANYWHERE __T __NAME(__float2, _rd)(float f) { __T a = f; return __FROM_BITS(__BITS(a) + ((float)a > f) * (2 * (f < 0) - 1)); }

#define __CONVERT(mode, I, name, wide, low, high)                                                  \
    __ANYWHERE __T __NAME(__##name##2, mode)(I i) { return __NAME(__float2, mode)(__oclsim::to_odd(i)); } \
    __ANYWHERE I __NAME(__, 2##name##mode)(__T a) { return __OCLSIM_TO_INTEGER(a, mode, wide, low, high); }
__WITH_MODES(__CONVERT, short, short, int, -32768, 32767)
__WITH_MODES(__CONVERT, unsigned short, ushort, uint, 0u, 65535u)
__WITH_MODES(__CONVERT, int, int, int, INT_MIN, INT_MAX)
__WITH_MODES(__CONVERT, unsigned, uint, uint, 0u, UINT_MAX)
__WITH_MODES(__CONVERT, long long, ll, ll, LLONG_MIN, LLONG_MAX)
__WITH_MODES(__CONVERT, unsigned long long, ull, ull, 0ull, ULLONG_MAX)
#undef __CONVERT
__ANYWHERE signed char __NAME(__, 2char_rz)(__T a) { return (signed char)a; }
__ANYWHERE unsigned char __NAME(__, 2uchar_rz)(__T a) { return (unsigned char)a; }

__ANYWHERE __T2 __NAME(make_, 2)(__T x, __T y) { return {x, y}; }
__ANYWHERE __T2 __NAME(__halves2, 2)(__T x, __T y) { return {x, y}; }
__ANYWHERE __T2 __NAME(__floats2, 2_rn)(float x, float y) { return {x, y}; }
__ANYWHERE __T2 __NAME(__float2, 2_rn)(float f) { return {f, f}; }
__ANYWHERE __T2 __NAME(__float22, 2_rn)(float2 f) { return {f.x, f.y}; }
__ANYWHERE float2 __NAME(__, 22float2)(__T2 a) { return {a.x, a.y}; }
__ANYWHERE float __low2float(__T2 a) { return a.x; }
__ANYWHERE float __high2float(__T2 a) { return a.y; }
__ANYWHERE __T __NAME(__low2, )(__T2 a) { return a.x; }
__ANYWHERE __T __NAME(__high2, )(__T2 a) { return a.y; }
__ANYWHERE __T2 __NAME(__low2, 2)(__T2 a) { return {a.x, a.x}; }
__ANYWHERE __T2 __NAME(__high2, 2)(__T2 a) { return {a.y, a.y}; }
__ANYWHERE __T2 __NAME(__lows2, 2)(__T2 a, __T2 b) { return {a.x, b.x}; }
__ANYWHERE __T2 __NAME(__highs2, 2)(__T2 a, __T2 b) { return {a.y, b.y}; }
__ANYWHERE __T2 __lowhigh2highlow(__T2 a) { return {a.y, a.x}; }

#ifdef __OCLSIM_ON_DEVICE
__ANYWHERE __T __fused(__T a, __T b, __T c) { return __FROM_BITS(__FMA(__BITS(a), __BITS(b), __BITS(c))); }
#else
__ANYWHERE __T __fused(__T a, __T b, __T c) { return __oclsim::to_odd((long double)(float)a * (float)b + (float)c); }
#endif

#define __UNARY(name, name2, result)                                                               \
    __ANYWHERE __T name(__T a) { return result; }                                                  \
    __ANYWHERE __T2 name2(__T2 a) { return {name(a.x), name(a.y)}; }
#define __BINARY(name, suffix, result)                                                             \
    __ANYWHERE __T name##suffix(__T a, __T b) { return result; }                                   \
    __ANYWHERE __T2 name##2##suffix(__T2 a, __T2 b) { return {name##suffix(a.x, b.x), name##suffix(a.y, b.y)}; }
#define __FUSED(suffix, result)                                                                    \
    __ANYWHERE __T __hfma##suffix(__T a, __T b, __T c) { __T r = __fused(a, b, c); return result; } \
    __ANYWHERE __T2 __hfma2##suffix(__T2 a, __T2 b, __T2 c) { return {__hfma##suffix(a.x, b.x, c.x), __hfma##suffix(a.y, b.y, c.y)}; }
#define __ARITHMETIC(op, name)                                                                     \
    __BINARY(name, , (float)a op (float)b)                                                         \
    __BINARY(name, _rn, name(a, b))                                                                \
    __BINARY(name, _sat, __oclsim::saturate(name(a, b)))
__ARITHMETIC(+, __hadd) __ARITHMETIC(-, __hsub) __ARITHMETIC(*, __hmul) __ARITHMETIC(/, __hdiv)
__ANYWHERE __T2 __h2div(__T2 a, __T2 b) { return __hdiv2(a, b); }
__UNARY(__hneg, __hneg2, __FROM_BITS(__BITS(a) ^ 0x8000))
__UNARY(__habs, __habs2, __FROM_BITS(__BITS(a) & 0x7fff))
__ANYWHERE bool __hisnan(__T a) { return (float)a != (float)a; }
__ANYWHERE __T2 __hisnan2(__T2 a) { return {__hisnan(a.x), __hisnan(a.y)}; }
__ANYWHERE int __hisinf(__T a) { return ((float)a == __builtin_inff()) - ((float)a == -__builtin_inff()); }
__BINARY(__hmax, , fmaxf((float)a, (float)b))
__BINARY(__hmin, , fminf((float)a, (float)b))
__BINARY(__hmax, _nan, __FROM_BITS(__BITS(__hmax(a, b)) | (__hisnan(a) | __hisnan(b)) * 0x7fff))
__BINARY(__hmin, _nan, __FROM_BITS(__BITS(__hmin(a, b)) | (__hisnan(a) | __hisnan(b)) * 0x7fff))
__FUSED(, r) __FUSED(_sat, __oclsim::saturate(r)) __FUSED(_relu, __hmax_nan(r, 0.0f))
__ANYWHERE __T2 __hcmadd(__T2 a, __T2 b, __T2 c)
{
    return {__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}

#define __PREDICATE(name, result)                                                                  \
    __ANYWHERE bool __h##name(__T p, __T q) { float a = p, b = q; return result; }                 \
    __ANYWHERE bool __hb##name##2(__T2 a, __T2 b) { return __h##name(a.x, b.x) & (int)__h##name(a.y, b.y); } \
    __ANYWHERE __T2 __h##name##2(__T2 a, __T2 b) { return {__h##name(a.x, b.x), __h##name(a.y, b.y)}; } \
    __ANYWHERE unsigned __h##name##2_mask(__T2 a, __T2 b) { return __h##name(a.x, b.x) * 0xffffu | __h##name(a.y, b.y) * 0xffff0000u; }
__PREDICATE(eq, a == b) __PREDICATE(ne, (a < b) | (a > b)) __PREDICATE(equ, !((a < b) | (a > b))) __PREDICATE(neu, a != b)
__PREDICATE(lt, a < b) __PREDICATE(le, a <= b) __PREDICATE(gt, a > b) __PREDICATE(ge, a >= b)
__PREDICATE(ltu, !(a >= b)) __PREDICATE(leu, !(a > b)) __PREDICATE(gtu, !(a <= b)) __PREDICATE(geu, !(a < b))

// __OPERATORS is for a type or its pair. The functions for a pair have a 2 after their names, and
// those that compare both halves a b before.
#define __OPERATOR(T, op, name)                                                                    \
    __ANYWHERE T operator op(const T &a, const T &b) { return name(a, b); }                        \
    __ANYWHERE T &operator op##=(T &a, const T &b) { return a = name(a, b); }
#define __COMPARISON(T, op, name) __ANYWHERE bool operator op(const T &a, const T &b) { return name(a, b); }
#define __OPERATORS(T, both, two, one)                                                             \
    __OPERATOR(T, +, __hadd##two) __OPERATOR(T, -, __hsub##two) __OPERATOR(T, *, __hmul##two) __OPERATOR(T, /, __hdiv##two) \
    __COMPARISON(T, ==, __h##both##eq##two) __COMPARISON(T, <, __h##both##lt##two) __COMPARISON(T, <=, __h##both##le##two) \
    __COMPARISON(T, !=, __h##both##neu##two) __COMPARISON(T, >, __h##both##gt##two) __COMPARISON(T, >=, __h##both##ge##two) \
    __ANYWHERE T operator+(const T &a) { return a; }                                               \
    __ANYWHERE T operator-(const T &a) { return __hneg##two(a); }                                  \
    __ANYWHERE T &operator++(T &a) { return a += one; }                                            \
    __ANYWHERE T &operator--(T &a) { return a -= one; }                                            \
    __ANYWHERE T operator++(T &a, int) { T old = a; ++a; return old; }                             \
    __ANYWHERE T operator--(T &a, int) { T old = a; --a; return old; }
#ifndef __NO_OPERATORS
__OPERATORS(__T, , , __T(1.0f))
#endif
#ifndef __NO_PAIR_OPERATORS
__OPERATORS(__T2, b, 2, __T2(1.0f, 1.0f))
#endif

#ifdef __OCLSIM_GPU_FILE
#define __FUNCTION(name) __UNARY(h##name, h2##name, name##f(a))
__FUNCTION(ceil) __FUNCTION(cos) __FUNCTION(exp) __FUNCTION(exp10) __FUNCTION(exp2) __FUNCTION(floor)
__FUNCTION(log) __FUNCTION(log10) __FUNCTION(log2) __FUNCTION(rint) __FUNCTION(rsqrt) __FUNCTION(sin)
__FUNCTION(sqrt) __FUNCTION(tanh) __FUNCTION(trunc)
__UNARY(hrcp, h2rcp, 1 / (float)a)
__UNARY(htanh_approx, h2tanh_approx, htanh(a))

// A pair is added as two atomic operations, as on the hardware.
__DEVICE __T atomicAdd(__T *p, __T value) { return __FROM_BITS(__ATOMIC_ADD(p, __BITS(value))); }
__DEVICE __T2 atomicAdd(__T2 *p, __T2 value) { return {atomicAdd(&p->x, value.x), atomicAdd(&p->y, value.y)}; }
#endif

#undef __ARITHMETIC
#undef __BINARY
#undef __BITS
#undef __CAST
#undef __COMPARISON
#undef __FROM_BITS
#undef __FUNCTION
#undef __FUSED
#undef __OPERATOR
#undef __OPERATORS
#undef __PREDICATE
#undef __UNARY
#undef __WITH_MODES
#undef __T
#undef __T2
#undef __RAW
#undef __RAW2
#undef __STORAGE
#undef __NAME
#undef __WIDEN
#undef __NARROW
#undef __FMA
#undef __ATOMIC_ADD
#undef __NO_OPERATORS
#undef __NO_PAIR_OPERATORS
