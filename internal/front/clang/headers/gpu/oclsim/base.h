// What CUDA and HIP files can use without including anything, apart from what differs between them.
//
// Both sides of a file read this, and must see the same declarations. A device function that oclsim
// has built in is declared with that name as its label, which is quicker to compile than a wrapper.
// Both languages use libdevice's names, as HIP copies CUDA's functions.
#pragma once

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define __managed__ __attribute__((device, section("oclsim.managed")))
#else
// The host's variable is the storage. It has its pages to itself, so that the runtime can protect them.
#ifdef __aarch64__ // whose pages have up to 64 KiB
#define __managed__ __attribute__((device, section("oclsim_managed"), aligned(65536)))
__asm__(".pushsection oclsim_managed, 1, \"aw\"\n.balign 65536\n.popsection");
#else
#define __managed__ __attribute__((device, section("oclsim_managed"), aligned(4096)))
__asm__(".pushsection oclsim_managed, 1, \"aw\"\n.balign 4096\n.popsection");
#endif
#endif
#define __grid_constant__
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __inline_hint__ __inline__
#define __nv_pure__ __attribute__((pure))
#define __maxnreg__(n)
#define __align__(n) __attribute__((aligned(n)))
#define __builtin_align__(n) __align__(n)
#if __clang_major__ < 15
// Later versions have a keyword. The C++ library also has an attribute of that name, hence nothing.
#define __noinline__
#endif

// Without this, old versions of Thrust undefine the specifiers.
#define __HOST_DEFINES_H__

#include <oclsim/sides.h>
#define __LIBDEVICE(name) __asm("__nv_" #name)

typedef __SIZE_TYPE__ size_t;

extern "C" {
__device__ void __assertfail(const char *, const char *, unsigned, const char *, size_t) __attribute__((noreturn));
__device__ int printf(const char *, ...);
__device__ void *malloc(size_t);
__device__ void free(void *);
__device__ inline void __cxa_pure_virtual() { __builtin_trap(); }
}
// The C library's name for it takes one argument fewer.
extern "C" __device__ inline __attribute__((noreturn)) void __assert_fail(const char *test, const char *file, unsigned line, const char *function) noexcept
{
    __assertfail(test, file, line, function, 1);
}
extern "C" void __assert_fail(const char *, const char *, unsigned, const char *) noexcept __attribute__((noreturn));
static __inline__ __attribute__((noreturn)) void __assertfail(const char *test, const char *file, unsigned line, const char *function, size_t)
{
    __assert_fail(test, file, line, function);
}
__DEVICE void *memcpy(void *to, const void *from, size_t n) { return __builtin_memcpy(to, from, n); }
__DEVICE void *memset(void *to, int byte, size_t n) { return __builtin_memset(to, byte, n); }

// Device overloads come before the host's library, whose using-declarations then bring them into std.
#include <oclsim/math.h>

#include <assert.h>
#include <float.h>
#include <limits.h>
#include <stddef.h>
#include <stdint.h>
#if __has_include(<cstdio>) && __has_include(<stdio.h>)
// The special functions of C++17 would double the time that a small file takes to compile. One that
// uses them is compiled again.
#ifndef __OCLSIM_SPECIAL_FUNCTIONS
#define _GLIBCXX_BITS_SPECFUN_H
#endif
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <limits>
#include <new>
#include <utility>
#if __has_include(<bits/stl_algobase.h>)
#include <bits/stl_algobase.h> // std::min and std::max, which those would have brought
#endif
#else
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define M_PI 3.14159265358979323846
#endif
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;

#ifdef __HIP__
#include <hip/hip_runtime.h>
#else
#include <cuda_runtime.h>
#endif
#include <vector_functions.h>
#include <oclsim/host_math.h>
#include <oclsim/intrinsics.h>
#include <oclsim/repairs.h>
#include <oclsim/textures.h>

#ifdef __CUDACC_RDC__
// Clang registers a unit only if it has a kernel or a variable, but others may need just its functions.
static __device__ __attribute__((used)) char __oclsim_unit;
#endif
#ifdef __OCLSIM_SYMBOLS
__asm__(".include \"" __OCLSIM_SYMBOLS "\"");
#endif

// __COORDINATES defines threadIdx or one of its kind. Each of x, y and z completes a function's declaration.
#define __COORDINATES(name, of_x, of_y, of_z)                                                      \
    struct __oclsim_builtin_##name {                                                               \
        __declspec(property(get = __x)) unsigned x;                                                \
        __declspec(property(get = __y)) unsigned y;                                                \
        __declspec(property(get = __z)) unsigned z;                                                \
        static __device__ unsigned __x() of_x;                                                     \
        static __device__ unsigned __y() of_y;                                                     \
        static __device__ unsigned __z() of_z;                                                     \
        __device__ operator uint3() const { return uint3{__x(), __y(), __z()}; }                   \
        __device__ operator dim3() const { return dim3(__x(), __y(), __z()); }                     \
    };                                                                                             \
    extern const __device__ __attribute__((weak)) __oclsim_builtin_##name name;
