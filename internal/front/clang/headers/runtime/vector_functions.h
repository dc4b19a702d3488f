// The functions that make vectors.
#pragma once

#include "vector_types.h"

#if defined(__cplusplus) && __cplusplus >= 201103L
#define __MAKE(V, parameters, ...) static __inline__ __host__ __device__ constexpr V make_##V parameters { return V{__VA_ARGS__}; }
#else
#define __MAKE(V, parameters, ...) static __inline__ __host__ __device__ V make_##V parameters { V v = {__VA_ARGS__}; return v; }
#endif
#define __MAKERS(name, T)                                                                          \
    __MAKE(name##1, (T x), x)                                                                      \
    __MAKE(name##2, (T x, T y), x, y)                                                              \
    __MAKE(name##3, (T x, T y, T z), x, y, z)                                                      \
    __MAKE(name##4, (T x, T y, T z, T w), x, y, z, w)
#define __ALIGNED_MAKERS(name, T)                                                                  \
    __MAKE(name##4_16a, (T x, T y, T z, T w), x, y, z, w)                                          \
    __MAKE(name##4_32a, (T x, T y, T z, T w), x, y, z, w)
__EACH_ELEMENT_TYPE(__MAKERS)
__EACH_WIDE_TYPE(__ALIGNED_MAKERS)
#undef __MAKE
#undef __MAKERS
#undef __ALIGNED_MAKERS
