// What headers need that serve the device, the host's side of a CUDA or HIP file, and plain C and C++.
#pragma once

#include <host_defines.h>

// __OCLSIM_GPU_FILE is defined for both sides of a CUDA or HIP file, and __OCLSIM_ON_DEVICE for one.
#if defined(__CUDA__) || defined(__HIP__)
#define __OCLSIM_GPU_FILE
#endif
#if defined(__OCLSIM_GPU_FILE) && (defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__))
#define __OCLSIM_ON_DEVICE
#endif

#define __DEVICE static __inline__ __device__
#define __ANYWHERE static __inline__ __host__ __device__

#ifdef __cplusplus
extern "C++" {
namespace __oclsim {
template <bool, class _Tp = void> struct enable_if {};
template <class _Tp> struct enable_if<true, _Tp> { typedef _Tp type; };
// A parameter of this type converts its argument and takes no part in deduction.
template <class _Tp> using given = typename enable_if<true, _Tp>::type;
} // namespace __oclsim
}
#endif
