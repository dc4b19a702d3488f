// __nv_bfloat16 and __nv_bfloat162. Not every supported clang has a type for them, so they are bits.
#pragma once

extern "C" {
__host__ __device__ unsigned short __oclsim_float_to_bfloat(float);
__host__ __device__ unsigned short __oclsim_fma_bfloat(unsigned short, unsigned short, unsigned short);
__device__ unsigned short __oclsim_atomic_add_bfloat(void *, unsigned short);
}

#define __T __nv_bfloat16
#define __T2 __nv_bfloat162
#define __RAW __nv_bfloat16_raw
#define __RAW2 __nv_bfloat162_raw
#define __STORAGE unsigned short
#define __NAME(before, after) before##bfloat16##after
#define __WIDEN(x) __builtin_bit_cast(float, (unsigned)(x) << 16)
#define __NARROW __oclsim_float_to_bfloat
#define __FMA __oclsim_fma_bfloat
#define __ATOMIC_ADD __oclsim_atomic_add_bfloat
#include <oclsim/narrow_float.h>

__ANYWHERE __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 a) { return {a, a}; }
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
