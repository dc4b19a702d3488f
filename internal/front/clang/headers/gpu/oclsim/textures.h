// Textures and surfaces have no definitions, so a kernel that uses one is refused and the file's others run.
#pragma once

#define __READ(name) template <class T, class... Place> __device__ T name(unsigned long long object, Place...);
#define __TEXTURE(shape) __READ(tex##shape) __READ(tex##shape##Lod) __READ(tex##shape##Grad)
#define __SURFACE(shape)                                                                           \
    __READ(surf##shape##read)                                                                      \
    template <class T, class... Place> __device__ void surf##shape##read(T *, unsigned long long, Place...); \
    template <class T, class... Place> __device__ void surf##shape##write(T, unsigned long long, Place...);
#define __EACH_SHAPE(each) each(1D) each(2D) each(3D) each(1DLayered) each(2DLayered) each(Cubemap) each(CubemapLayered)
__READ(tex1Dfetch) __READ(tex2Dgather) __EACH_SHAPE(__TEXTURE) __EACH_SHAPE(__SURFACE)
#undef __EACH_SHAPE
#undef __SURFACE
#undef __TEXTURE
#undef __READ
