// The vector types, which are plain structs, and dim3.
#pragma once

#include "host_defines.h"

#define __EACH_NARROW_TYPE(each)                                                                   \
    each(char, signed char) each(uchar, unsigned char) each(short, short) each(ushort, unsigned short) \
    each(int, int) each(uint, unsigned) each(float, float)
#define __EACH_WIDE_TYPE(each)                                                                     \
    each(long, long) each(ulong, unsigned long) each(longlong, long long) each(ulonglong, unsigned long long) \
    each(double, double)
#define __EACH_ELEMENT_TYPE(each) __EACH_NARROW_TYPE(each) __EACH_WIDE_TYPE(each)

#define __VECTORS(name, T)                                                                         \
    typedef struct name##1 { T x; } name##1;                                                       \
    typedef struct __align__(2 * sizeof(T)) name##2 { T x, y; } name##2;                           \
    typedef struct name##3 { T x, y, z; } name##3;                                                 \
    typedef struct __align__(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; } name##4;
#define __ALIGNED_VECTORS(name, T)                                                                 \
    typedef struct __align__(16) name##4_16a { T x, y, z, w; } name##4_16a;                        \
    typedef struct __align__(32) name##4_32a { T x, y, z, w; } name##4_32a;
__EACH_ELEMENT_TYPE(__VECTORS)
__EACH_WIDE_TYPE(__ALIGNED_VECTORS)
#undef __VECTORS
#undef __ALIGNED_VECTORS

typedef struct dim3 {
    unsigned x, y, z;
#ifdef __cplusplus
    __host__ __device__ __CONSTEXPR dim3(unsigned vx = 1, unsigned vy = 1, unsigned vz = 1) : x(vx), y(vy), z(vz) {}
    __host__ __device__ __CONSTEXPR dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
#if __cplusplus >= 201103L
    __host__ __device__ constexpr operator uint3() const { return uint3{x, y, z}; }
#endif
#endif
} dim3;
