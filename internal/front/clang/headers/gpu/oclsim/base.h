// What CUDA and HIP files can use without including anything, apart from what differs between them.
//
// Only device code is ever emitted, so host functions are declared and never defined. A device
// function that oclsim has built in is declared with that name as its label, which is quicker to
// compile than a wrapper. Both languages use libdevice's names, as HIP copies CUDA's functions.
#pragma once

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
#define __grid_constant__
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __launch_bounds__(...)
#define __maxnreg__(n)
#define __align__(n) __attribute__((aligned(n)))
#define __builtin_align__(n) __align__(n)
#if __clang_major__ < 15
// Later versions have a keyword. The C++ library also has an attribute of that name, hence nothing.
#define __noinline__
#endif

#define __DEVICE static __inline__ __device__
#define __ANYWHERE static __inline__ __host__ __device__
#define __LIBDEVICE(name) __asm("__nv_" #name)

typedef __SIZE_TYPE__ size_t;

namespace __oclsim {
template <bool, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> { typedef T type; };
// A parameter of this type converts its argument and takes no part in deduction.
template <class T> using given = typename enable_if<true, T>::type;
} // namespace __oclsim

extern "C" {
__host__ __device__ void __assertfail(const char *, const char *, unsigned, const char *, size_t) __attribute__((noreturn));
__device__ int printf(const char *, ...);
__device__ void *malloc(size_t);
__device__ void free(void *);
__device__ inline void __cxa_pure_virtual() { __builtin_trap(); }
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
// The special functions of C++17 would double the time that a small file takes to compile.
#define _GLIBCXX_BITS_SPECFUN_H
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

#include <oclsim/vector_types.h>
#include <oclsim/intrinsics.h>
#include <oclsim/runtime.h>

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
