// __half and __half2.
#pragma once

extern "C" {
__host__ __device__ unsigned short __oclsim_fma_half(unsigned short, unsigned short, unsigned short);
__device__ unsigned short __oclsim_atomic_add_half(void *, unsigned short);
}

#define __T __half
#define __T2 __half2
#define __RAW __half_raw
#define __RAW2 __half2_raw
#define __STORAGE __fp16
#define __NAME(before, after) before##half##after
#define __WIDEN(x) ((float)(x))
#define __NARROW(f) ((__fp16)(f))
#define __FMA __oclsim_fma_half
#define __ATOMIC_ADD __oclsim_atomic_add_half
#include <oclsim/narrow_float.h>

__ANYWHERE __half2 __half2half2(__half a) { return {a, a}; }
typedef __half half, __nv_half, nv_half;
typedef __half2 half2, __nv_half2, nv_half2;

#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
