// __half and __half2.
#pragma once
#pragma GCC system_header

// Programs test for these to know that the types are there.
#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

#include <oclsim/sides.h>

typedef struct __half_raw { unsigned short x; } __half_raw;
typedef struct __align__(4) __half2_raw { unsigned short x, y; } __half2_raw;

#ifdef __cplusplus
#include <oclsim/narrow_rounding.h>

extern "C" {
__host__ __device__ unsigned short __oclsim_fma_half(unsigned short, unsigned short, unsigned short);
__device__ unsigned short __oclsim_atomic_add_half(void *, unsigned short);
}

#define __T __half
#define __T2 __half2
#define __RAW __half_raw
#define __RAW2 __half2_raw
#define __NAME(before, after) before##half##after
#ifdef __OCLSIM_ON_DEVICE
#define __STORAGE __fp16
#define __WIDEN(x) ((float)(x))
#define __NARROW(f) ((__fp16)(f))
#else
// Bits are passed alike by every compiler of the host, and need nothing from its library.
#define __STORAGE unsigned short
#define __WIDEN __oclsim::half_to_float
#define __NARROW __oclsim::float_to_half
#endif
#define __FMA __oclsim_fma_half
#define __ATOMIC_ADD __oclsim_atomic_add_half
#ifdef __CUDA_NO_HALF_OPERATORS__
#define __NO_OPERATORS
#endif
#ifdef __CUDA_NO_HALF2_OPERATORS__
#define __NO_PAIR_OPERATORS
#endif
#include <oclsim/narrow_float.h>

__ANYWHERE __half2 __half2half2(__half a) { return {a, a}; }
typedef __half half, __nv_half, nv_half;
typedef __half2 half2, __nv_half2, nv_half2;

#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(1)
#endif
