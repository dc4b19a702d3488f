// __nv_bfloat16 and __nv_bfloat162. Not every supported clang has a type for them, so they are bits.
#pragma once
#pragma GCC system_header

// Programs test for these to know that the types are there.
#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__

#include <oclsim/sides.h>

typedef struct __nv_bfloat16_raw { unsigned short x; } __nv_bfloat16_raw;
typedef struct __align__(4) __nv_bfloat162_raw { unsigned short x, y; } __nv_bfloat162_raw;

#ifdef __cplusplus
#include <cuda_fp16.h>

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
#ifdef __OCLSIM_ON_DEVICE
#define __NARROW __oclsim_float_to_bfloat
#else
#define __NARROW __oclsim::float_to_bfloat
#endif
#define __FMA __oclsim_fma_bfloat
#define __ATOMIC_ADD __oclsim_atomic_add_bfloat
#ifdef __CUDA_NO_BFLOAT16_OPERATORS__
#define __NO_OPERATORS
#endif
#ifdef __CUDA_NO_BFLOAT162_OPERATORS__
#define __NO_PAIR_OPERATORS
#endif
#include <oclsim/narrow_float.h>

__ANYWHERE __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 a) { return {a, a}; }
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(1)
#endif
