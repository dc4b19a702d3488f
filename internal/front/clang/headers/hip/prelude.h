// Included before every HIP file.
#pragma once
#pragma clang system_header

#define __launch_bounds__(most, ...) __attribute__((amdgpu_flat_work_group_size(1, most)))
#include <oclsim/base.h>

extern "C" {
__device__ size_t __ockl_get_local_size(unsigned);
__device__ size_t __ockl_get_num_groups(unsigned);
__device__ unsigned __ockl_lane_u32();
__device__ int __ockl_wgred_add_i32(int);
__device__ int __ockl_wgred_and_i32(int);
__device__ int __ockl_wgred_or_i32(int);
// The hardware has no masks, so these are oclsim's own. Each waits for the lanes that mask names.
__device__ void __oclsim_wave_barrier(unsigned long long mask);
__device__ unsigned long long __oclsim_wave_ballot(unsigned long long mask, bool);
__device__ unsigned long long __oclsim_wave_match(unsigned long long mask, unsigned long long key);
__device__ int __oclsim_wave_shuffle(unsigned long long mask, int word, int lane);
}

#define __IDS(variable, name) __COORDINATES(variable, __asm("llvm.amdgcn." name ".id.x"), __asm("llvm.amdgcn." name ".id.y"), __asm("llvm.amdgcn." name ".id.z"))
#define __SIZES(variable, get) __COORDINATES(variable, { return get(0); }, { return get(1); }, { return get(2); })
__IDS(threadIdx, "workitem") __IDS(blockIdx, "workgroup")
__SIZES(blockDim, __ockl_get_local_size) __SIZES(gridDim, __ockl_get_num_groups)
#undef __IDS
#undef __SIZES

#ifndef __AMDGCN_WAVEFRONT_SIZE
#define __AMDGCN_WAVEFRONT_SIZE __OCLSIM_WAVEFRONT_SIZE
#endif
constexpr int warpSize = __OCLSIM_WAVEFRONT_SIZE;
typedef unsigned long long __lane_mask;
namespace __oclsim { __DEVICE unsigned lane() { return __ockl_lane_u32(); } }
__DEVICE unsigned __lane_id() { return __ockl_lane_u32(); }
__DEVICE __lane_mask __lanemask_eq() { return 1ull << __lane_id(); }
__DEVICE __lane_mask __lanemask_lt() { return __lanemask_eq() - 1; }
__DEVICE __lane_mask __lanemask_gt() { return ~0ull >> (64 - warpSize) & ~1ull << __lane_id(); }

__device__ void __syncthreads() __asm("llvm.amdgcn.s.barrier");
__DEVICE int __syncthreads_count(int predicate) { return __ockl_wgred_add_i32(predicate != 0); }
__DEVICE int __syncthreads_and(int predicate) { return __ockl_wgred_and_i32(predicate != 0); }
__DEVICE int __syncthreads_or(int predicate) { return __ockl_wgred_or_i32(predicate != 0); }
__DEVICE void __threadfence_block() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup"); }
__DEVICE void __threadfence() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent"); }
__DEVICE void __threadfence_system() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, ""); }

namespace __oclsim { __device__ __lane_mask active(bool = true) __asm("llvm.amdgcn.ballot.i64"); }
__DEVICE __lane_mask __activemask() { return __oclsim::active(); }
__DEVICE void __syncwarp(__lane_mask mask = __activemask()) { __oclsim_wave_barrier(mask); }
__DEVICE __lane_mask __ballot_sync(__lane_mask mask, int predicate) { return __oclsim_wave_ballot(mask, predicate); }
__DEVICE int __all_sync(__lane_mask mask, int predicate) { return __ballot_sync(mask, !predicate) == 0; }
__DEVICE int __any_sync(__lane_mask mask, int predicate) { return __ballot_sync(mask, predicate) != 0; }
__DEVICE __lane_mask __match(__lane_mask mask, unsigned long long key) { return __oclsim_wave_match(mask, key); }

// A lane whose source lies outside its segment keeps its own word.
__DEVICE int __shuffle(__lane_mask mask, int word, int lane, int width)
{
    unsigned first = __lane_id() & -width;
    return __oclsim_wave_shuffle(mask, word, first | (lane & (width - 1)));
}
__DEVICE int __shuffle_up(__lane_mask mask, int word, int delta, int width)
{
    unsigned below = __lane_id() & (width - 1);
    return __oclsim_wave_shuffle(mask, word, __lane_id() - delta * (delta <= below));
}
__DEVICE int __shuffle_down(__lane_mask mask, int word, int delta, int width)
{
    unsigned above = ~__lane_id() & (width - 1);
    return __oclsim_wave_shuffle(mask, word, __lane_id() + delta * (delta <= above));
}
__DEVICE int __shuffle_xor(__lane_mask mask, int word, int flip, int width)
{
    unsigned last = __lane_id() | (width - 1);
    return __oclsim_wave_shuffle(mask, word, __lane_id() ^ flip * ((__lane_id() ^ flip) <= last));
}
#include <oclsim/warp.h>
__DEVICE __lane_mask __ballot64(int predicate) { return __ballot(predicate); }
template <class _Tp> __DEVICE __lane_mask __match_any(_Tp value) { return __match_any_sync(__activemask(), value); }
template <class _Tp> __DEVICE __lane_mask __match_all(_Tp value, int *same) { return __match_all_sync(__activemask(), value, same); }

#define __REDUCTION(name, combined)                                                                \
    template <class _Tp> __DEVICE _Tp __reduce_##name##_sync(__lane_mask mask, _Tp value)          \
    {                                                                                              \
        mask = __ballot_sync(mask, 1);                                                             \
        _Tp a = __shfl_sync(mask, value, __ffsll(mask) - 1);                                       \
        for (__lane_mask left = mask & (mask - 1); left != 0; left &= left - 1) {                  \
            _Tp b = __shfl_sync(mask, value, __ffsll(left) - 1);                                   \
            a = combined;                                                                          \
        }                                                                                          \
        return a;                                                                                  \
    }
__REDUCTION(add, a + b) __REDUCTION(min, min(a, b)) __REDUCTION(max, max(a, b))
__REDUCTION(and, a & b) __REDUCTION(or, a | b) __REDUCTION(xor, a ^ b)
#undef __REDUCTION

#define __SCOPE_device __HIP_MEMORY_SCOPE_AGENT
#define __SCOPE_block __HIP_MEMORY_SCOPE_WORKGROUP
#define __SCOPE_system __HIP_MEMORY_SCOPE_SYSTEM
#define __SCOPE_NAME_device "agent"
#define __SCOPE_NAME_block "workgroup"
#define __SCOPE_NAME_system ""
#define __ATOMIC(name, T, scope, operation, ptx)                                                   \
    __DEVICE T name(T *p, T value) { return __hip_atomic_##operation(p, value, __ATOMIC_RELAXED, __SCOPE_##scope); }
#define __ATOMIC_CAS(name, T, scope, ptx)                                                          \
    __DEVICE T name(T *p, T expected, T value)                                                     \
    {                                                                                              \
        __hip_atomic_compare_exchange_strong(p, &expected, value, __ATOMIC_RELAXED, __ATOMIC_RELAXED, __SCOPE_##scope); \
        return expected;                                                                           \
    }
#define __ATOMIC_WRAP(name, scope, operation)                                                      \
    __DEVICE unsigned name(unsigned *p, unsigned limit) { return __builtin_amdgcn_atomic_##operation##32(p, limit, __ATOMIC_RELAXED, __SCOPE_NAME_##scope); }
#include <oclsim/atomics.h>
__INTEGER_ATOMICS(, device, unsigned long, u, 64)

// HIP also has these for floating-point types. I is the integer of the same size.
#define __REAL_UPDATE(name, T, I, updated)                                                         \
    __DEVICE T name(T *p, T value)                                                                 \
    {                                                                                              \
        for (I guess = atomicOr((I *)p, 0);;) {                                                    \
            T old = __builtin_bit_cast(T, guess);                                                  \
            I seen = atomicCAS((I *)p, guess, __builtin_bit_cast(I, updated));                     \
            if (seen == guess)                                                                     \
                return old;                                                                        \
            guess = seen;                                                                          \
        }                                                                                          \
    }
#define __REAL_ATOMICS(T, I)                                                                       \
    __REAL_UPDATE(atomicMin, T, I, min(old, value)) __REAL_UPDATE(atomicMax, T, I, max(old, value)) \
    __DEVICE T atomicSub(T *p, T value) { return atomicAdd(p, -value); }                           \
    __DEVICE T unsafeAtomicAdd(T *p, T value) { return atomicAdd(p, value); }                      \
    __DEVICE T safeAtomicAdd(T *p, T value) { return atomicAdd(p, value); }                        \
    __DEVICE T atomicCAS(T *p, T expected, T value) { return __builtin_bit_cast(T, atomicCAS((I *)p, __builtin_bit_cast(I, expected), __builtin_bit_cast(I, value))); }
__REAL_ATOMICS(float, int) __REAL_ATOMICS(double, long long)
__DEVICE double atomicExch(double *p, double value) { return __longlong_as_double(atomicExch((long long *)p, __double_as_longlong(value))); }
__DEVICE void atomicAddNoRet(float *p, float value) { atomicAdd(p, value); }
#undef __REAL_ATOMICS
#undef __REAL_UPDATE

// For CUDA clang brings these itself.
#ifndef __CLANG_CUDA_WRAPPERS_NEW
__device__ inline void *operator new(size_t size) { return malloc(size); }
__device__ inline void *operator new[](size_t size) { return malloc(size); }
__device__ inline void *operator new(size_t, void *place) noexcept { return place; }
__device__ inline void *operator new[](size_t, void *place) noexcept { return place; }
__device__ inline void operator delete(void *p) noexcept { free(p); }
__device__ inline void operator delete[](void *p) noexcept { free(p); }
__device__ inline void operator delete(void *p, size_t) noexcept { free(p); }
__device__ inline void operator delete[](void *p, size_t) noexcept { free(p); }
#endif

__DEVICE void abort() { __builtin_trap(); }
__DEVICE long long wall_clock64() { return clock64(); }

#include "vector_operators.h"
