#pragma once
#include <oclsim/base.h>

#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define HUGE_VAL __builtin_huge_val()
#define HUGE_VALF __builtin_huge_valf()
#define M_E 2.7182818284590452354
#define M_LOG2E 1.4426950408889634074
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440
#define isnan(x) __builtin_isnan(x)
#define isinf(x) __builtin_isinf(x)
#define isfinite(x) __builtin_isfinite(x)
#define signbit(x) __builtin_signbit(x)

#define __OCLSIM_UNARY(name) double name(double); float name##f(float);
#define __OCLSIM_BINARY(name) double name(double, double); float name##f(float, float);
#define __OCLSIM_WITH(name, type) double name(double, type); float name##f(float, type);

__OCLSIM_BEGIN_C
__OCLSIM_UNARY(acos) __OCLSIM_UNARY(acosh) __OCLSIM_UNARY(asin) __OCLSIM_UNARY(asinh)
__OCLSIM_UNARY(atan) __OCLSIM_UNARY(atanh) __OCLSIM_UNARY(cbrt) __OCLSIM_UNARY(ceil)
__OCLSIM_UNARY(cos) __OCLSIM_UNARY(cosh) __OCLSIM_UNARY(erf) __OCLSIM_UNARY(erfc)
__OCLSIM_UNARY(exp) __OCLSIM_UNARY(exp2) __OCLSIM_UNARY(expm1) __OCLSIM_UNARY(fabs)
__OCLSIM_UNARY(floor) __OCLSIM_UNARY(lgamma) __OCLSIM_UNARY(log) __OCLSIM_UNARY(log10)
__OCLSIM_UNARY(log1p) __OCLSIM_UNARY(log2) __OCLSIM_UNARY(logb) __OCLSIM_UNARY(nearbyint)
__OCLSIM_UNARY(rint) __OCLSIM_UNARY(round) __OCLSIM_UNARY(sin) __OCLSIM_UNARY(sinh)
__OCLSIM_UNARY(sqrt) __OCLSIM_UNARY(tan) __OCLSIM_UNARY(tanh) __OCLSIM_UNARY(tgamma)
__OCLSIM_UNARY(trunc)
__OCLSIM_BINARY(atan2) __OCLSIM_BINARY(copysign) __OCLSIM_BINARY(fdim) __OCLSIM_BINARY(fmax)
__OCLSIM_BINARY(fmin) __OCLSIM_BINARY(fmod) __OCLSIM_BINARY(hypot) __OCLSIM_BINARY(nextafter)
__OCLSIM_BINARY(pow) __OCLSIM_BINARY(remainder)
__OCLSIM_WITH(frexp, int *) __OCLSIM_WITH(ldexp, int) __OCLSIM_WITH(scalbn, int)
double fma(double, double, double);
float fmaf(float, float, float);
double modf(double, double *);
float modff(float, float *);
long lrint(double), lrintf(float), lround(double), lroundf(float);
__OCLSIM_END_C
