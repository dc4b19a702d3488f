// The vector types, which are plain structs, and dim3.
#pragma once

#define __VECTORS(name, T)                                                                         \
    struct name##1 { T x; };                                                                       \
    struct __align__(2 * sizeof(T)) name##2 { T x, y; };                                           \
    struct name##3 { T x, y, z; };                                                                 \
    struct __align__(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; };                \
    __ANYWHERE constexpr name##1 make_##name##1(T x) { return {x}; }                               \
    __ANYWHERE constexpr name##2 make_##name##2(T x, T y) { return {x, y}; }                       \
    __ANYWHERE constexpr name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }               \
    __ANYWHERE constexpr name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
#define __EACH_ELEMENT_TYPE(each)                                                                  \
    each(char, signed char) each(uchar, unsigned char) each(short, short) each(ushort, unsigned short) \
    each(int, int) each(uint, unsigned) each(long, long) each(ulong, unsigned long)                \
    each(longlong, long long) each(ulonglong, unsigned long long) each(float, float) each(double, double)
__EACH_ELEMENT_TYPE(__VECTORS)
#undef __VECTORS

struct dim3 {
    unsigned x, y, z;
    constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
    constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
    constexpr operator uint3() const { return {x, y, z}; }
};
