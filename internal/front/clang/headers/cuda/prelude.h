// Included before every CUDA file, as nvcc includes cuda_runtime.h.
#pragma once
#pragma clang system_header

#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 0
#define __CUDA_API_VER_MAJOR__ 13
#define __CUDA_API_VER_MINOR__ 0
#define CUDA_VERSION 13000
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
// To clang no lambda is an extended one, with the limits that nvcc puts on those.
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false
// CCCL's ranges would show only in a profiler, and take long to compile.
#define CCCL_DISABLE_NVTX
// Device code cannot launch kernels, so CCCL must not try to, even in relocatable code.
#define CUB_DISABLE_CDP
// CCCL must not build on the 8- and 4-bit floating-point types, of which the latter are only declared.
#define CCCL_DISABLE_NVFP8_SUPPORT
#define CCCL_DISABLE_NVFP4_SUPPORT
#include <oclsim/base.h>

// Old versions of CCCL name these in any case. They have no definitions.
extern "C" {
__device__ void *cudaGetParameterBuffer(size_t alignment, size_t size);
__device__ cudaError_t cudaLaunchDevice(void *kernel, void *parameters, dim3 grid, dim3 block, unsigned sharedMem, cudaStream_t);
__device__ cudaError_t __cudaDeviceSynchronizeDeprecationAvoidance();
}

#define __REGISTER(name) __asm("llvm.nvvm.read.ptx.sreg." name)
#define __REGISTERS(variable, name) __COORDINATES(variable, __REGISTER(name ".x"), __REGISTER(name ".y"), __REGISTER(name ".z"))
__REGISTERS(threadIdx, "tid") __REGISTERS(blockIdx, "ctaid") __REGISTERS(blockDim, "ntid") __REGISTERS(gridDim, "nctaid")
constexpr int warpSize = 32;
typedef unsigned __lane_mask;
namespace __oclsim { __device__ unsigned lane() __REGISTER("laneid"); }

// __syncthreads is clang's own.
__DEVICE int __syncthreads_count(int predicate) { return __nvvm_bar0_popc(predicate); }
__DEVICE int __syncthreads_and(int predicate) { return __nvvm_bar0_and(predicate); }
__DEVICE int __syncthreads_or(int predicate) { return __nvvm_bar0_or(predicate); }
__device__ void __syncwarp(unsigned mask = ~0u) __asm("llvm.nvvm.bar.warp.sync");
__device__ void __threadfence_block() __asm("llvm.nvvm.membar.cta");
__device__ void __threadfence() __asm("llvm.nvvm.membar.gl");
__device__ void __threadfence_system() __asm("llvm.nvvm.membar.sys");

__DEVICE unsigned __activemask()
{
    unsigned mask;
    asm volatile("activemask.b32 %0;" : "=r"(mask));
    return mask;
}
__DEVICE unsigned __ballot_sync(unsigned mask, int predicate) { return __nvvm_vote_ballot_sync(mask, predicate); }
__DEVICE int __all_sync(unsigned mask, int predicate) { return __nvvm_vote_all_sync(mask, predicate); }
__DEVICE int __any_sync(unsigned mask, int predicate) { return __nvvm_vote_any_sync(mask, predicate); }
__DEVICE int __uni_sync(unsigned mask, int predicate) { return __nvvm_vote_uni_sync(mask, predicate); }
__DEVICE unsigned __match(unsigned mask, unsigned key) { return __nvvm_match_any_sync_i32(mask, key); }
__DEVICE unsigned __match(unsigned mask, unsigned long long key) { return __nvvm_match_any_sync_i64(mask, key); }

// PTX packs the bits that a segment's lanes share above the bound within it.
__DEVICE int __shuffle(unsigned mask, int word, int lane, int width) { return __nvvm_shfl_sync_idx_i32(mask, word, lane, (32 - width) << 8 | 31); }
__DEVICE int __shuffle_up(unsigned mask, int word, int delta, int width) { return __nvvm_shfl_sync_up_i32(mask, word, delta, (32 - width) << 8); }
__DEVICE int __shuffle_down(unsigned mask, int word, int delta, int width) { return __nvvm_shfl_sync_down_i32(mask, word, delta, (32 - width) << 8 | 31); }
__DEVICE int __shuffle_xor(unsigned mask, int word, int flip, int width) { return __nvvm_shfl_sync_bfly_i32(mask, word, flip, (32 - width) << 8 | 31); }
#include <oclsim/warp.h>

#define __REDUCTION(name, T, operation)                                                            \
    __DEVICE T __reduce_##name##_sync(unsigned mask, T value)                                      \
    {                                                                                              \
        asm volatile("redux.sync." #name operation " %0, %0, %1;" : "+r"(value) : "r"(mask));      \
        return value;                                                                              \
    }
__REDUCTION(add, int, ".s32") __REDUCTION(min, int, ".s32") __REDUCTION(max, int, ".s32")
__REDUCTION(add, unsigned, ".u32") __REDUCTION(min, unsigned, ".u32") __REDUCTION(max, unsigned, ".u32")
__REDUCTION(and, unsigned, ".b32") __REDUCTION(or, unsigned, ".b32") __REDUCTION(xor, unsigned, ".b32")

// Atomics are PTX because clang's built-in functions lose the scope, or come out sequentially
// consistent, which would hide a missing fence. A register's type is that of its operand.
#define __PTX_device "atom.gpu."
#define __PTX_block "atom.cta."
#define __PTX_system "atom.sys."
#define __ATOMIC(name, T, scope, operation, ptx)                                                   \
    __DEVICE T name(T *p, T value)                                                                 \
    {                                                                                              \
        T old;                                                                                     \
        asm volatile(__PTX_##scope ptx " %0, [%1], %2;" : "=l"(old) : "l"(p), "l"(value) : "memory"); \
        return old;                                                                                \
    }
#define __ATOMIC_CAS(name, T, scope, ptx)                                                          \
    __DEVICE T name(T *p, T expected, T value)                                                     \
    {                                                                                              \
        T old;                                                                                     \
        asm volatile(__PTX_##scope ptx " %0, [%1], %2, %3;" : "=l"(old) : "l"(p), "l"(expected), "l"(value) : "memory"); \
        return old;                                                                                \
    }
#define __ATOMIC_WRAP(name, scope, operation) __ATOMIC(name, unsigned, scope, operation, #operation ".u32")
#include <oclsim/atomics.h>

// Few files use these, and they would slow every compilation by a fifth. One that does is compiled again.
#define __CUDACC_DEVICE_ATOMIC_BUILTINS__ 1
#ifdef __OCLSIM_ORDERED_ATOMICS
#include <oclsim/ordered_atomics.h>
#endif
#ifdef __OCLSIM_DPX
#include <oclsim/dpx.h>
#endif

// Each block of the heap has an address of its own, which is as aligned as any that fits.
__DEVICE void *__nv_aligned_device_malloc(size_t size, size_t alignment) { return __builtin_popcountll(alignment) == 1 ? malloc(size) : nullptr; }

__DEVICE unsigned __isGlobal(const void *p) { return __nvvm_isspacep_global(p); }
__DEVICE unsigned __isShared(const void *p) { return __nvvm_isspacep_shared(p); }
__DEVICE unsigned __isConstant(const void *p) { return __nvvm_isspacep_const(p); }
__DEVICE unsigned __isLocal(const void *p) { return __nvvm_isspacep_local(p); }
__DEVICE unsigned __isGridConstant(const void *) { return 0; } // such a parameter is a copy like any other
__DEVICE size_t __cvta_generic_to_shared(const void *p) { return (size_t)(const __attribute__((address_space(3))) void *)p; }
__DEVICE size_t __cvta_generic_to_global(const void *p) { return (size_t)p; }
__DEVICE size_t __cvta_generic_to_constant(const void *p) { return (size_t)(const __attribute__((address_space(4))) void *)p; }
__DEVICE size_t __cvta_generic_to_local(const void *p) { return (size_t)(const __attribute__((address_space(5))) void *)p; }
__DEVICE void *__cvta_shared_to_generic(size_t address) { return (void *)(__attribute__((address_space(3))) void *)address; }
__DEVICE void *__cvta_global_to_generic(size_t address) { return (void *)address; }
__DEVICE void *__cvta_constant_to_generic(size_t address) { return (void *)(__attribute__((address_space(4))) void *)address; }
__DEVICE void *__cvta_local_to_generic(size_t address) { return (void *)(__attribute__((address_space(5))) void *)address; }

#undef __REGISTER
#undef __REGISTERS
#undef __REDUCTION
