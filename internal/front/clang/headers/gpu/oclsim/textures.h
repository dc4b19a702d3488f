// Textures and surfaces. Every function leads to one of a few that are built in, and that take a
// shape and a size as constants.
#pragma once

namespace __oclsim {
// A texel's channels have 32 bits each. A surface's bytes lie end to end.
typedef unsigned texel __attribute__((ext_vector_type(4)));
typedef unsigned long long image;
// These are the values of cudaTextureType1D and its kin, and of cudaBoundaryModeTrap, which HIP names otherwise.
enum { shape_1D = 1, shape_2D, shape_3D, shape_Cubemap = 0x0c, shape_1DLayered = 0xf1, shape_2DLayered, shape_CubemapLayered = 0xfc };
enum { trap_outside = 2 };

__device__ texel fetch(image, int channels, int x) __asm("__oclsim_image_fetch");
__device__ texel gather(image, float x, float y, int channel) __asm("__oclsim_image_gather");
__device__ texel sample(image, int shape, int channels, float x, float y, float z, int layer, float level) __asm("__oclsim_image_sample");
__device__ float level_of_detail(image, int shape, float x, float y, float z, float x_dx, float y_dx, float z_dx, float x_dy, float y_dy, float z_dy)
    __asm("__oclsim_image_level");
__device__ texel load(image, int shape, int bytes, int x, int y, int slice, int boundary) __asm("__oclsim_image_load");
__device__ void store(image, int shape, int bytes, int x, int y, int slice, int boundary, texel) __asm("__oclsim_image_store");

template <class _Tp, class = void> struct channels { enum { size = sizeof(_Tp), count = 1 }; };
template <class _Tp> struct channels<_Tp, decltype(void(_Tp::x))> { enum { size = sizeof(_Tp::x), count = sizeof(_Tp) / size }; };

template <class _Tp> __DEVICE _Tp from_bytes(texel bytes)
{
    static_assert(sizeof(_Tp) <= sizeof bytes && (sizeof(_Tp) & (sizeof(_Tp) - 1)) == 0, "the type must have 1, 2, 4, 8 or 16 bytes");
    _Tp value;
    __builtin_memcpy(&value, &bytes, sizeof value);
    return value;
}

template <class _Tp> __DEVICE texel to_bytes(_Tp value)
{
    texel bytes = {};
    __builtin_memcpy(&bytes, &value, sizeof value);
    return bytes;
}

template <class _Tp> __DEVICE _Tp from_channels(texel t)
{
    static_assert(channels<_Tp>::size <= 4, "a texture's channels have at most 32 bits");
    if (channels<_Tp>::size == 1) t.x = (t.x & 0xff) | (t.y & 0xff) << 8 | (t.z & 0xff) << 16 | t.w << 24;
    if (channels<_Tp>::size == 2) t = texel{(t.x & 0xffff) | t.y << 16, (t.z & 0xffff) | t.w << 16, 0, 0};
    return from_bytes<_Tp>(t);
}

__DEVICE float4 gradient(float d) { return float4{d, 0, 0, 0}; }
__DEVICE float4 gradient(float2 d) { return float4{d.x, d.y, 0, 0}; }
__DEVICE float4 gradient(float4 d) { return d; }
} // namespace __oclsim

#define __LIST(...) __VA_ARGS__
// __READ defines a function in both its forms: one returns the value, and one stores it.
#define __READ(name, parameters, ...)                                                              \
    template <class _Tp> __DEVICE _Tp name(__oclsim::image object, __LIST parameters) { return __VA_ARGS__; } \
    template <class _Tp> __DEVICE void name(_Tp *value, __oclsim::image object, __LIST parameters) { *value = __VA_ARGS__; }

__READ(tex1Dfetch, (int x), __oclsim::from_channels<_Tp>(__oclsim::fetch(object, __oclsim::channels<_Tp>::count, x)))
__READ(tex2Dgather, (float x, float y, int channel = 0), __oclsim::from_channels<_Tp>(__oclsim::gather(object, x, y, channel)))

#define __SAMPLE(shape, xyz, layer, level)                                                         \
    __oclsim::from_channels<_Tp>(__oclsim::sample(object, __oclsim::shape_##shape, __oclsim::channels<_Tp>::count, __LIST xyz, layer, level))
#define __XYZ(d) __oclsim::gradient(d).x, __oclsim::gradient(d).y, __oclsim::gradient(d).z
#define __TEXTURE(shape, place, xyz, layer, Gradient)                                              \
    __READ(tex##shape, place, __SAMPLE(shape, xyz, layer, 0))                                      \
    __READ(tex##shape##Lod, (__LIST place, float level), __SAMPLE(shape, xyz, layer, level))       \
    __READ(tex##shape##Grad, (__LIST place, Gradient dx, Gradient dy),                             \
        __SAMPLE(shape, xyz, layer, __oclsim::level_of_detail(object, __oclsim::shape_##shape, __LIST xyz, __XYZ(dx), __XYZ(dy))))
__TEXTURE(1D, (float x), (x, 0, 0), 0, float)
__TEXTURE(2D, (float x, float y), (x, y, 0), 0, float2)
__TEXTURE(3D, (float x, float y, float z), (x, y, z), 0, float4)
__TEXTURE(1DLayered, (float x, int layer), (x, 0, 0), layer, float)
__TEXTURE(2DLayered, (float x, float y, int layer), (x, y, 0), layer, float2)
__TEXTURE(Cubemap, (float x, float y, float z), (x, y, z), 0, float4)
__TEXTURE(CubemapLayered, (float x, float y, float z, int layer), (x, y, z), layer, float4)

#define __SURFACE(shape, place, at)                                                                \
    __READ(surf##shape##read, (__LIST place, int boundary = __oclsim::trap_outside),           \
        __oclsim::from_bytes<_Tp>(__oclsim::load(object, __oclsim::shape_##shape, sizeof(_Tp), __LIST at, boundary))) \
    template <class _Tp> __DEVICE void surf##shape##write(_Tp value, __oclsim::image object, __LIST place, int boundary = __oclsim::trap_outside) \
    {                                                                                              \
        __oclsim::store(object, __oclsim::shape_##shape, sizeof(_Tp), __LIST at, boundary, __oclsim::to_bytes(value)); \
    }
__SURFACE(1D, (int x), (x, 0, 0))
__SURFACE(2D, (int x, int y), (x, y, 0))
__SURFACE(3D, (int x, int y, int z), (x, y, z))
__SURFACE(1DLayered, (int x, int layer), (x, 0, layer))
__SURFACE(2DLayered, (int x, int y, int layer), (x, y, layer))
__SURFACE(Cubemap, (int x, int y, int face), (x, y, face))
__SURFACE(CubemapLayered, (int x, int y, int face), (x, y, face))
#undef __SURFACE
#undef __TEXTURE
#undef __XYZ
#undef __SAMPLE
#undef __READ
#undef __LIST
