// The formats of arrays and textures, by C++ type.
#pragma once

#include "cuda_runtime_api.h"

#ifdef __cplusplus
template <class _Tp> inline cudaChannelFormatDesc cudaCreateChannelDesc() { return cudaCreateChannelDesc(0, 0, 0, 0, cudaChannelFormatKindNone); }

#define __CHANNELS(V, T, count, kind)                                                              \
    template <> inline cudaChannelFormatDesc cudaCreateChannelDesc<V>()                            \
    {                                                                                              \
        const int bits = 8 * sizeof(T);                                                            \
        return cudaCreateChannelDesc(bits, bits * (count > 1), bits * (count > 2), bits * (count > 3), cudaChannelFormatKind##kind); \
    }
#define __FORMATS(name, T, kind)                                                                   \
    __CHANNELS(T, T, 1, kind) __CHANNELS(name##1, T, 1, kind) __CHANNELS(name##2, T, 2, kind) __CHANNELS(name##4, T, 4, kind)
__CHANNELS(char, char, 1, Signed)
__FORMATS(char, signed char, Signed) __FORMATS(uchar, unsigned char, Unsigned)
__FORMATS(short, short, Signed) __FORMATS(ushort, unsigned short, Unsigned)
__FORMATS(int, int, Signed) __FORMATS(uint, unsigned, Unsigned)
__FORMATS(float, float, Float)
#undef __FORMATS
#undef __CHANNELS

inline cudaChannelFormatDesc cudaCreateChannelDescHalf() { return cudaCreateChannelDesc(16, 0, 0, 0, cudaChannelFormatKindFloat); }
inline cudaChannelFormatDesc cudaCreateChannelDescHalf1() { return cudaCreateChannelDescHalf(); }
inline cudaChannelFormatDesc cudaCreateChannelDescHalf2() { return cudaCreateChannelDesc(16, 16, 0, 0, cudaChannelFormatKindFloat); }
inline cudaChannelFormatDesc cudaCreateChannelDescHalf4() { return cudaCreateChannelDesc(16, 16, 16, 16, cudaChannelFormatKindFloat); }
#endif
