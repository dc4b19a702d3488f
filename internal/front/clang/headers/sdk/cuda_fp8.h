// The 8-bit floating-point types. Nothing here branches on a value: converting one that is
// uninitialised is no fault until the result is used.
#pragma once
#pragma GCC system_header

// Programs test for these to know that the types are there.
#define __CUDA_FP8_H__
#define __CUDA_FP8_TYPES_EXIST__

#include <cuda_bf16.h>
#include <driver_types.h>

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;
typedef enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;
typedef enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 } __nv_fp8_interpretation_t;

#ifdef __cplusplus
namespace __oclsim {
__ANYWHERE unsigned choose(bool condition, unsigned x, unsigned y) { return (x & -(unsigned)condition) | (y & ((unsigned)condition - 1)); }
__ANYWHERE unsigned bits_of(float x) { return __builtin_bit_cast(unsigned, x); }
__ANYWHERE float float_of(unsigned bits) { return __builtin_bit_cast(float, bits); }

__ANYWHERE __nv_fp8_storage_t float_to_fp8(float x, __nv_saturation_t saturation, __nv_fp8_interpretation_t format)
{
    const unsigned nan = 0x7f;
    unsigned fraction = format == __NV_E4M3 ? 3 : 2;
    unsigned bias = format == __NV_E4M3 ? 7 : 15;
    unsigned largest = format == __NV_E4M3 ? 0x7e : 0x7b;
    unsigned dropped = 23 - fraction;
    unsigned size = bits_of(x) & 0x7fffffff;
    unsigned rebiased = size - ((127 - bias) << 23);
    unsigned normal = (rebiased + (1 << (dropped - 1)) - 1 + (rebiased >> dropped & 1)) >> dropped;
    // Adding this rounds to a multiple of the least subnormal number.
    unsigned shifter = (128 - bias + dropped) << 23;
    unsigned subnormal = bits_of(float_of(size) + float_of(shifter)) - shifter;
    unsigned magnitude = choose(size < (128 - bias) << 23, subnormal, normal);
    magnitude = choose(magnitude > largest, largest + (saturation == __NV_NOSAT), magnitude);
    return choose(x != x, nan, (bits_of(x) >> 24 & 0x80) | magnitude);
}

// From a double, E5M2's NaN has another payload.
__ANYWHERE __nv_fp8_storage_t float_to_fp8(double x, __nv_saturation_t saturation, __nv_fp8_interpretation_t format)
{
    return float_to_fp8(to_odd(x), saturation, format) - ((x != x) & (format == __NV_E5M2));
}

__ANYWHERE float fp8_to_float(__nv_fp8_storage_t x, __nv_fp8_interpretation_t format)
{
    if (format == __NV_E5M2)
        return __ushort_as_half(x << 8);
    float number = (float)__ushort_as_half((x & 0x80) << 8 | (x & 0x7f) << 7) * 256;
    return float_of(choose((x & 0x7f) == 0x7f, 0x7fffffff, bits_of(number)));
}

// E8M0 is a float's exponent alone. Its largest value is not a number.
__ANYWHERE __nv_fp8_storage_t float_to_e8m0(float x, __nv_saturation_t saturation, cudaRoundMode rounding)
{
    unsigned size = bits_of(x) & 0x7fffffff, exponent = size >> 23;
    bool between = ((size & 0x7fffff) != 0) & (size > 0x400000) & (exponent < 255);
    exponent += between & (rounding == cudaRoundPosInf);
    return exponent - ((exponent == 255) & (x == x) & (saturation == __NV_SATFINITE));
}
__ANYWHERE __nv_fp8_storage_t float_to_e8m0(double x, __nv_saturation_t saturation, cudaRoundMode rounding)
{
    return float_to_e8m0(to_odd(x), saturation, rounding);
}
__ANYWHERE float e8m0_to_float(__nv_fp8_storage_t x) { return float_of(x << 23 | ((x == 0) | (x == 255)) << 22); }
} // namespace __oclsim

// The conversions from a type and from its pair. The functions' further parameter is a Mode.
#define __NARROWING(to, Mode, word, T, pair, T2, WIDEN)                                            \
    __ANYWHERE __nv_fp8_storage_t __nv_cvt_##word##_to_##to(T x, __nv_saturation_t saturation, Mode mode) \
    {                                                                                              \
        return __oclsim::float_to_##to(WIDEN(x), saturation, mode);                                \
    }                                                                                              \
    __ANYWHERE __nv_fp8x2_storage_t __nv_cvt_##pair##_to_##to##x2(T2 v, __nv_saturation_t saturation, Mode mode) \
    {                                                                                              \
        return __nv_cvt_##word##_to_##to(T{v.x}, saturation, mode) | __nv_cvt_##word##_to_##to(T{v.y}, saturation, mode) << 8; \
    }
__NARROWING(fp8, __nv_fp8_interpretation_t, float, float, float2, float2, float)
__NARROWING(fp8, __nv_fp8_interpretation_t, double, double, double2, double2, double)
__NARROWING(fp8, __nv_fp8_interpretation_t, halfraw, __half_raw, halfraw2, __half2_raw, __half)
__NARROWING(fp8, __nv_fp8_interpretation_t, bfloat16raw, __nv_bfloat16_raw, bfloat16raw2, __nv_bfloat162_raw, __nv_bfloat16)
__NARROWING(e8m0, cudaRoundMode, float, float, float2, float2, float)
__NARROWING(e8m0, cudaRoundMode, double, double, double2, double2, double)
__NARROWING(e8m0, cudaRoundMode, bfloat16raw, __nv_bfloat16_raw, bfloat162raw, __nv_bfloat162_raw, __nv_bfloat16)
#undef __NARROWING

__ANYWHERE __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t x, __nv_fp8_interpretation_t format)
{
    return __half(__oclsim::fp8_to_float(x, format));
}
__ANYWHERE __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t x, __nv_fp8_interpretation_t format)
{
    return {__nv_cvt_fp8_to_halfraw(x, format).x, __nv_cvt_fp8_to_halfraw(x >> 8, format).x};
}
__ANYWHERE __nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t x) { return __nv_bfloat16(__oclsim::e8m0_to_float(x)); }
__ANYWHERE __nv_bfloat162_raw __nv_cvt_e8m0x2_to_bf162raw(__nv_fp8x2_storage_t x)
{
    return {__nv_cvt_e8m0_to_bf16raw(x).x, __nv_cvt_e8m0_to_bf16raw(x >> 8).x};
}

#define __T __nv_fp8_e4m3
#define __T2 __nv_fp8x2_e4m3
#define __T4 __nv_fp8x4_e4m3
#define __NARROW(f) __oclsim::float_to_fp8(f, __NV_SATFINITE, __NV_E4M3)
#define __WIDEN(x) __oclsim::fp8_to_float(x, __NV_E4M3)
#include <oclsim/float8.h>

#define __T __nv_fp8_e5m2
#define __T2 __nv_fp8x2_e5m2
#define __T4 __nv_fp8x4_e5m2
#define __NARROW(f) __oclsim::float_to_fp8(f, __NV_SATFINITE, __NV_E5M2)
#define __WIDEN(x) __oclsim::fp8_to_float(x, __NV_E5M2)
#include <oclsim/float8.h>

#define __T __nv_fp8_e8m0
#define __T2 __nv_fp8x2_e8m0
#define __T4 __nv_fp8x4_e8m0
#define __NARROW(f) __oclsim::float_to_e8m0(f, __NV_SATFINITE, cudaRoundPosInf)
#define __WIDEN(x) __oclsim::e8m0_to_float(x)
#include <oclsim/float8.h>
#endif
