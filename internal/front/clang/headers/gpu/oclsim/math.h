// The mathematical functions of device code.
#pragma once

// __MATH declares the double and float forms of a function, and C++'s overload for float. Both result
// and parameters are macros that take the floating-point type.
#define __MATH(name, result, parameters)                                                           \
    __device__ result(double) name parameters(double) __LIBDEVICE(name);                           \
    __device__ result(float) name##f parameters(float) __LIBDEVICE(name##f);                       \
    __device__ result(float) name parameters(float) __LIBDEVICE(name##f);
// __STD_MATH is for those that <cmath> has too.
#define __STD_MATH(name, result, parameters)                                                       \
    __MATH(name, result, parameters)                                                               \
    namespace std { using ::name; using ::name##f; }

#define __REAL(T) T
#define __INT(T) int
#define __LONG_LONG(T) long long
#define __VOID(T) void
#define __X(T) (T)
#define __XY(T) (T, T)
#define __XYZ(T) (T, T, T)
#define __XYZW(T) (T, T, T, T)
#define __X_INT(T) (T, int)
#define __INT_X(T) (int, T)
#define __X_TO_INT(T) (T, int *)
#define __X_TO_REAL(T) (T, T *)
#define __XY_TO_INT(T) (T, T, int *)
#define __X_TO_TWO(T) (T, T *, T *)

#define __ONE(name) __STD_MATH(name, __REAL, __X)
__ONE(acos) __ONE(acosh) __ONE(asin) __ONE(asinh) __ONE(atan) __ONE(atanh) __ONE(cbrt) __ONE(ceil)
__ONE(cos) __ONE(cosh) __ONE(erf) __ONE(erfc) __ONE(exp) __ONE(exp2) __ONE(expm1) __ONE(fabs)
__ONE(floor) __ONE(lgamma) __ONE(log) __ONE(log10) __ONE(log1p) __ONE(log2) __ONE(logb)
__ONE(nearbyint) __ONE(rint) __ONE(round) __ONE(sin) __ONE(sinh) __ONE(sqrt) __ONE(tan) __ONE(tanh)
__ONE(tgamma) __ONE(trunc)
#undef __ONE
#define __ONE(name) __MATH(name, __REAL, __X)
__ONE(cospi) __ONE(cyl_bessel_i0) __ONE(cyl_bessel_i1) __ONE(erfcinv) __ONE(erfcx) __ONE(erfinv)
__ONE(exp10) __ONE(j0) __ONE(j1) __ONE(normcdf) __ONE(normcdfinv) __ONE(rcbrt) __ONE(rsqrt)
__ONE(sinpi) __ONE(y0) __ONE(y1)
#undef __ONE
#define __TWO(name) __STD_MATH(name, __REAL, __XY)
__TWO(atan2) __TWO(copysign) __TWO(fdim) __TWO(fmax) __TWO(fmin) __TWO(fmod) __TWO(hypot)
__TWO(nextafter) __TWO(pow) __TWO(remainder)
#undef __TWO
__STD_MATH(fma, __REAL, __XYZ)
__STD_MATH(frexp, __REAL, __X_TO_INT)
__STD_MATH(ilogb, __INT, __X)
__STD_MATH(ldexp, __REAL, __X_INT)
__STD_MATH(llrint, __LONG_LONG, __X)
__STD_MATH(llround, __LONG_LONG, __X)
__STD_MATH(modf, __REAL, __X_TO_REAL)
__STD_MATH(remquo, __REAL, __XY_TO_INT)
__STD_MATH(scalbn, __REAL, __X_INT)
__MATH(jn, __REAL, __INT_X)
__MATH(yn, __REAL, __INT_X)
__MATH(norm3d, __REAL, __XYZ)
__MATH(norm4d, __REAL, __XYZW)
__MATH(rhypot, __REAL, __XY)
__MATH(rnorm3d, __REAL, __XYZ)
__MATH(rnorm4d, __REAL, __XYZW)
__MATH(sincos, __VOID, __X_TO_TWO)
__MATH(sincospi, __VOID, __X_TO_TWO)

#define __DERIVED(T, f)                                                                            \
    __DEVICE long lrint##f(T x) { return llrint(x); }                                              \
    __DEVICE long lround##f(T x) { return llround(x); }                                            \
    __DEVICE T scalbln##f(T x, long n) { return scalbn(x, n > 9999 ? 9999 : n < -9999 ? -9999 : (int)n); }
__DERIVED(double, ) __DERIVED(float, ) __DERIVED(float, f)
#undef __DERIVED
#define __DERIVED(T, f)                                                                            \
    __DEVICE bool isnan(T x) { return x != x; }                                                    \
    __DEVICE bool isinf(T x) { return fabs(x) == __builtin_inf##f(); }                             \
    __DEVICE bool isfinite(T x) { return fabs(x) < __builtin_inf##f(); }                           \
    __DEVICE bool signbit(T x) { return copysign((T)1, x) < 0; }                                   \
    __DEVICE int __isnan##f(T x) { return isnan(x); }                                              \
    __DEVICE int __isinf##f(T x) { return isinf(x); }                                              \
    __DEVICE int __finite##f(T x) { return isfinite(x); }                                          \
    __DEVICE int __signbit##f(T x) { return signbit(x); }                                          \
    __DEVICE T nan##f(const char *) { return __builtin_nan##f(""); }                               \
    __DEVICE T fdivide##f(T x, T y) { return x / y; }                                              \
    __DEVICE T norm##f(int n, const T *p)                                                          \
    {                                                                                              \
        double length = 0;                                                                         \
        for (int i = 0; i < n; i++)                                                                \
            length = hypot(length, (double)p[i]);                                                  \
        return length;                                                                             \
    }                                                                                              \
    __DEVICE T rnorm##f(int n, const T *p) { return 1 / norm##f(n, p); }                           \
    __device__ T abs(T) __LIBDEVICE(fabs##f);                                                      \
    __device__ T pow(T, int) __LIBDEVICE(powi##f);
__DERIVED(double, ) __DERIVED(float, f)
#undef __DERIVED

// Clang calls these for std::complex. Unlike C's, they do not turn a NaN back into an infinity.
#define __DERIVED(T, letter)                                                                       \
    extern "C" __device__ inline T _Complex __mul##letter##c3(T a, T b, T c, T d) { return {a * c - b * d, a * d + b * c}; } \
    extern "C" __device__ inline T _Complex __div##letter##c3(T a, T b, T c, T d)                  \
    {                                                                                              \
        T scale = fmax(fabs(c), fabs(d)), x = c / scale, y = d / scale, square = x * x + y * y;    \
        return {(a / scale * x + b / scale * y) / square, (b / scale * x - a / scale * y) / square}; \
    }
__DERIVED(double, d) __DERIVED(float, s)
#undef __DERIVED

__device__ int abs(int) __LIBDEVICE(abs);
__device__ long long abs(long long) __LIBDEVICE(llabs);
__device__ long long llabs(long long) __LIBDEVICE(llabs);
__DEVICE long abs(long x) { return llabs(x); }
__DEVICE long labs(long x) { return llabs(x); }

namespace std {
using ::abs; using ::labs; using ::llabs; using ::lrint; using ::lrintf; using ::lround; using ::lroundf;
using ::scalbln; using ::scalblnf; using ::isnan; using ::isinf; using ::isfinite; using ::signbit;
using ::nan; using ::nanf;
} // namespace std

// Mixed arguments are converted as they would be for an operator.
#define __MIXED(name, T, U)                                                                        \
    __ANYWHERE auto name(T x, U y) -> decltype(x + y) { return name((decltype(x + y))x, (decltype(x + y))y); } \
    __ANYWHERE auto name(U x, T y) -> decltype(x + y) { return name(y, x); }
#ifdef __OCLSIM_ON_DEVICE
#define __CHOICE(T, name, label, op) __host__ __device__ T name(T, T) __LIBDEVICE(label);
#else
#define __CHOICE(T, name, label, op) __ANYWHERE T name(T x, T y) { return x op y || y != y ? x : y; }
#endif
#define __EXTREMUM(name, op)                                                                       \
    __CHOICE(int, name, name, op) __CHOICE(float, name, f##name##f, op) __CHOICE(double, name, f##name, op) \
    __CHOICE(unsigned, name, u##name, op) __CHOICE(unsigned, u##name, u##name, op)                 \
    __CHOICE(long long, name, ll##name, op) __CHOICE(long long, ll##name, ll##name, op)            \
    __CHOICE(unsigned long long, name, ull##name, op) __CHOICE(unsigned long long, ull##name, ull##name, op) \
    __ANYWHERE long name(long x, long y) { return ll##name(x, y); }                                \
    __ANYWHERE unsigned long name(unsigned long x, unsigned long y) { return ull##name(x, y); }    \
    __MIXED(name, int, unsigned) __MIXED(name, long, unsigned long)                                \
    __MIXED(name, long long, unsigned long long) __MIXED(name, float, double)
__EXTREMUM(min, <) __EXTREMUM(max, >)

#undef __CHOICE
#undef __EXTREMUM
#undef __MIXED
#undef __MATH
#undef __STD_MATH
#undef __REAL
#undef __INT
#undef __LONG_LONG
#undef __VOID
#undef __X
#undef __XY
#undef __XYZ
#undef __XYZW
#undef __X_INT
#undef __INT_X
#undef __X_TO_INT
#undef __X_TO_REAL
#undef __XY_TO_INT
#undef __X_TO_TWO
