// The 8-bit floating-point types. Their conversions have no definitions, so a kernel that makes one is
// refused and the file's others run.
#pragma once

#include <cuda_bf16.h>

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;
enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE };
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };

#define __PACKED(name, Storage, Wide)                                                              \
    struct name {                                                                                  \
        Storage __x;                                                                               \
        name() = default;                                                                          \
        __host__ __device__ explicit name(Wide);                                                   \
        __host__ __device__ explicit operator Wide() const;                                        \
    };
#define __FORMAT(format)                                                                           \
    __PACKED(__nv_fp8_##format, __nv_fp8_storage_t, float)                                         \
    __PACKED(__nv_fp8x2_##format, __nv_fp8x2_storage_t, float2)                                    \
    __PACKED(__nv_fp8x4_##format, __nv_fp8x4_storage_t, float4)
__FORMAT(e4m3) __FORMAT(e5m2) __FORMAT(e8m0)
#undef __FORMAT
#undef __PACKED

__host__ __device__ __nv_fp8_storage_t __nv_cvt_float_to_fp8(float, __nv_saturation_t, __nv_fp8_interpretation_t);
__host__ __device__ __nv_fp8x2_storage_t __nv_cvt_float2_to_fp8x2(float2, __nv_saturation_t, __nv_fp8_interpretation_t);
__host__ __device__ __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t, __nv_fp8_interpretation_t);
__host__ __device__ __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t, __nv_fp8_interpretation_t);
// This format is a bfloat16's exponent alone. Its largest value is not a number.
__ANYWHERE __nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t x) { return {(unsigned short)(x << 7 | (x == 0 || x == 255) << 6)}; }
