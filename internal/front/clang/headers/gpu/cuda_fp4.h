// The 4-bit floating-point types. Their conversions have no definitions, so a kernel that makes one is
// refused and the file's others run.
#pragma once

#include <cuda_fp8.h>

typedef unsigned char __nv_fp4_storage_t, __nv_fp4x2_storage_t;
typedef unsigned short __nv_fp4x4_storage_t;
enum __nv_fp4_interpretation_t { __NV_E2M1 };

#define __PACKED(name, Wide)                                                                       \
    struct name##_e2m1 {                                                                           \
        name##_storage_t __x;                                                                      \
        name##_e2m1() = default;                                                                   \
        __host__ __device__ explicit name##_e2m1(Wide);                                            \
        __host__ __device__ explicit operator Wide() const;                                        \
    };
__PACKED(__nv_fp4, float) __PACKED(__nv_fp4x2, float2) __PACKED(__nv_fp4x4, float4)
#undef __PACKED

__host__ __device__ __half_raw __nv_cvt_fp4_to_halfraw(__nv_fp4_storage_t, __nv_fp4_interpretation_t);
__host__ __device__ __half2_raw __nv_cvt_fp4x2_to_halfraw2(__nv_fp4x2_storage_t, __nv_fp4_interpretation_t);
