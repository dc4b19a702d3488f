// HIP's runtime API: CUDA's under HIP's names, and then what HIP names otherwise or adds.
#pragma once

#ifndef __HIP_PLATFORM_AMD__
#define __HIP_PLATFORM_AMD__ 1
#endif
#ifndef HIP_VERSION
#define HIP_VERSION_MAJOR 6
#define HIP_VERSION_MINOR 2
#define HIP_VERSION_PATCH 0
#define HIP_VERSION 60200000
#endif

#include "../oclsim/hip_names.h"
#include "../oclsim/refuse.h"

typedef struct hipDeviceProp hipDeviceProp_t;
typedef enum hipDeviceAttr hipDeviceAttribute_t;
typedef struct hipPointerAttributes hipPointerAttribute_t;
typedef enum hipLimit hipLimit_t;
typedef enum hipFuncCache hipFuncCache_t;
typedef hipUUID_t hipUUID;
typedef void *hipDeviceptr_t;
typedef int hipDevice_t;
typedef struct ihipModule_t *hipModule_t;
#ifndef __cplusplus
typedef enum hipMemcpyKind hipMemcpyKind;
typedef struct hipExtent hipExtent;
typedef struct hipPos hipPos;
typedef struct hipPitchedPtr hipPitchedPtr;
typedef struct hipMemcpy3DParms hipMemcpy3DParms;
typedef struct hipChannelFormatDesc hipChannelFormatDesc;
#endif

#define HIP_SYMBOL(name) name

#define hipErrorOutOfMemory hipErrorMemoryAllocation
#define hipErrorNotInitialized hipErrorInitializationError
#define hipErrorDeinitialized hipErrorCudartUnloading
#define hipErrorInvalidImage hipErrorInvalidKernelImage
#define hipErrorInvalidContext hipErrorDeviceUninitialized
#define hipErrorNoBinaryForGpu hipErrorNoKernelImageForDevice
#define hipErrorInvalidHandle hipErrorInvalidResourceHandle
#define hipErrorNotFound hipErrorSymbolNotFound
#define hipErrorLaunchTimeOut hipErrorLaunchTimeout

#define hipDeviceAttributeMultiprocessorCount hipDeviceAttributeMultiProcessorCount
#define hipDeviceAttributeMemoryBusWidth hipDeviceAttributeGlobalMemoryBusWidth
#define hipDeviceAttributeMaxBlocksPerMultiProcessor hipDeviceAttributeMaxBlocksPerMultiprocessor
#define hipDeviceAttributeSharedMemPerBlockOptin hipDeviceAttributeMaxSharedMemoryPerBlockOptin
#define hipDeviceAttributeSharedMemPerMultiprocessor hipDeviceAttributeMaxSharedMemoryPerMultiprocessor
#define hipDeviceAttributeDeviceOverlap hipDeviceAttributeGpuOverlap
#define hipDeviceAttributePciDomainID hipDeviceAttributePciDomainId
#define hipDeviceAttributeClockInstructionRate hipDeviceAttributeClockRate
#define hipDeviceAttributeWallClockRate hipDeviceAttributeClockRate

#define hipHostMallocDefault hipHostAllocDefault
#define hipHostMallocPortable hipHostAllocPortable
#define hipHostMallocMapped hipHostAllocMapped
#define hipHostMallocWriteCombined hipHostAllocWriteCombined
#define hipHostMallocNumaUser 0x20000000
#define hipHostMallocCoherent 0x40000000
#define hipHostMallocNonCoherent 0x80000000
#define hipEventDisableSystemFence 0x20000000
#define hipEventReleaseToDevice 0x40000000
#define hipEventReleaseToSystem 0x80000000
#define hipDeviceMallocDefault 0x0
#define hipDeviceMallocFinegrained 0x1
#define hipDeviceMallocUncached 0x3
#define hipMemcpyDeviceToDeviceNoCU hipMemcpyDeviceToDevice

#define __CALL static __inline__ hipError_t
__CALL hipInit(unsigned flags) { return hipInitDevice(0, 0, flags); }
__CALL hipHostMalloc(void **pointer, size_t size, unsigned flags __DEFAULT(0)) { return hipHostAlloc(pointer, size, flags); }
__CALL hipHostFree(void *pointer) { return hipFreeHost(pointer); }
__CALL hipExtMallocWithFlags(void **pointer, size_t size, unsigned flags __attribute__((unused))) { return hipMalloc(pointer, size); }
__CALL hipMemcpyHtoD(void *dst, const void *src, size_t size) { return hipMemcpy(dst, src, size, hipMemcpyHostToDevice); }
__CALL hipMemcpyDtoH(void *dst, const void *src, size_t size) { return hipMemcpy(dst, src, size, hipMemcpyDeviceToHost); }
__CALL hipMemcpyDtoD(void *dst, const void *src, size_t size) { return hipMemcpy(dst, src, size, hipMemcpyDeviceToDevice); }
__CALL hipMemsetD8(void *dst, unsigned char value, size_t size) { return hipMemset(dst, value, size); }

__CALL hipMemcpyHtoDAsync(void *dst, const void *src, size_t size, hipStream_t stream)
{
    return hipMemcpyAsync(dst, src, size, hipMemcpyHostToDevice, stream);
}

__CALL hipMemcpyDtoHAsync(void *dst, const void *src, size_t size, hipStream_t stream)
{
    return hipMemcpyAsync(dst, src, size, hipMemcpyDeviceToHost, stream);
}

__CALL hipMemcpyDtoDAsync(void *dst, const void *src, size_t size, hipStream_t stream)
{
    return hipMemcpyAsync(dst, src, size, hipMemcpyDeviceToDevice, stream);
}

__CALL hipMemcpyWithStream(void *dst, const void *src, size_t size, enum hipMemcpyKind kind, hipStream_t stream)
{
    hipError_t status = hipMemcpyAsync(dst, src, size, kind, stream);
    return status == hipSuccess ? hipStreamSynchronize(stream) : status;
}

__CALL hipMemsetD8Async(void *dst, unsigned char value, size_t size, hipStream_t stream __DEFAULT(0))
{
    return hipMemsetAsync(dst, value, size, stream);
}

__CALL hipDeviceGet(hipDevice_t *device, int ordinal)
{
    *device = ordinal;
    return hipInitDevice(ordinal, 0, 0);
}

__CALL hipDeviceComputeCapability(int *major, int *minor, hipDevice_t device)
{
    hipError_t status = hipDeviceGetAttribute(major, hipDeviceAttributeComputeCapabilityMajor, device);
    return status == hipSuccess ? hipDeviceGetAttribute(minor, hipDeviceAttributeComputeCapabilityMinor, device) : status;
}
#undef __CALL

#ifdef __cplusplus
extern "C" {
#endif
hipError_t hipDeviceGetName(char *name, int room, hipDevice_t device);
hipError_t hipDeviceTotalMem(size_t *size, hipDevice_t device);
hipError_t hipMemGetAddressRange(hipDeviceptr_t *start, size_t *size, hipDeviceptr_t pointer);
hipError_t hipMemsetD16(void *dst, unsigned short value, size_t count);
hipError_t hipMemsetD16Async(void *dst, unsigned short value, size_t count, hipStream_t stream __DEFAULT(0));
hipError_t hipMemsetD32(void *dst, int value, size_t count);
hipError_t hipMemsetD32Async(void *dst, int value, size_t count, hipStream_t stream __DEFAULT(0));
hipError_t hipExtStreamCreateWithCUMask(hipStream_t *created, unsigned words, const unsigned *mask);
hipError_t hipStreamWaitValue32(hipStream_t stream, void *pointer, unsigned value, unsigned flags, unsigned mask __DEFAULT(~0u));
hipError_t hipStreamWriteValue32(hipStream_t stream, void *pointer, unsigned value, unsigned flags);
hipError_t hipModuleLoad(hipModule_t *module, const char *path);
hipError_t hipModuleLoadData(hipModule_t *module, const void *image);
hipError_t hipModuleUnload(hipModule_t module);
hipError_t hipModuleGetFunction(hipFunction_t *function, hipModule_t module, const char *name);
hipError_t hipModuleGetGlobal(hipDeviceptr_t *pointer, size_t *size, hipModule_t module, const char *name);
hipError_t hipModuleLaunchKernel(hipFunction_t function, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned blockX, unsigned blockY,
    unsigned blockZ, unsigned sharedMem, hipStream_t stream, void **args, void **extra);
#ifdef __cplusplus
}

template <class _Tp> hipError_t hipHostMalloc(_Tp **pointer, size_t size, unsigned flags = 0) { return hipHostAlloc((void **)pointer, size, flags); }
#endif
