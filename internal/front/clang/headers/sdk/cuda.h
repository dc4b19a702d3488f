// The driver API. It answers questions about the device through the runtime, and refuses all else.
#pragma once
#pragma GCC system_header

#include <cuda_runtime_api.h>
#include <oclsim/refusals.h>
#include <stdint.h>
#include <stdlib.h>

// Programs test for this to know that the driver API is there.
#define __cuda_cuda_h__
#ifndef CUDA_VERSION
#define CUDA_VERSION 13000
#endif
#define CUDAAPI
#define CUDA_CB

typedef uint32_t cuuint32_t;
typedef uint64_t cuuint64_t;
typedef int CUdevice;
typedef unsigned long long CUdeviceptr, CUmemGenericAllocationHandle, CUtexObject, CUsurfObject;
typedef cudaStream_t CUstream;
typedef cudaEvent_t CUevent;
typedef cudaGraph_t CUgraph;
typedef cudaGraphNode_t CUgraphNode;
typedef cudaGraphExec_t CUgraphExec;
typedef cudaFunction_t CUfunction;
typedef cudaKernel_t CUkernel;
typedef cudaLibrary_t CUlibrary;
typedef cudaMemPool_t CUmemoryPool;
typedef struct CUctx_st *CUcontext;
__OCLSIM_HANDLE(CUmodule) __OCLSIM_HANDLE(CUlinkState) __OCLSIM_HANDLE(CUarray) __OCLSIM_HANDLE(CUmipmappedArray)
__OCLSIM_HANDLE(CUtexref) __OCLSIM_HANDLE(CUsurfref) __OCLSIM_HANDLE(CUgreenCtx) __OCLSIM_HANDLE(CUdevResourceDesc)
__OCLSIM_HANDLE(CUgraphicsResource)
typedef void (*CUhostFn)(void *);
#define CU_STREAM_LEGACY ((CUstream)1)
#define CU_STREAM_PER_THREAD ((CUstream)2)
#define CU_LAUNCH_PARAM_END ((void *)0)
#define CU_LAUNCH_PARAM_BUFFER_POINTER ((void *)1)
#define CU_LAUNCH_PARAM_BUFFER_SIZE ((void *)2)

// Results and attributes have the numbers of the runtime's.
#define __OCLSIM_EACH_RESULT(each)                                                                                               \
    each(CUDA_SUCCESS, 0) each(CUDA_ERROR_INVALID_VALUE, 1) each(CUDA_ERROR_OUT_OF_MEMORY, 2)                                    \
    each(CUDA_ERROR_NOT_INITIALIZED, 3) each(CUDA_ERROR_DEINITIALIZED, 4) each(CUDA_ERROR_NO_DEVICE, 100)                        \
    each(CUDA_ERROR_INVALID_DEVICE, 101) each(CUDA_ERROR_INVALID_IMAGE, 200) each(CUDA_ERROR_INVALID_CONTEXT, 201)               \
    each(CUDA_ERROR_NO_BINARY_FOR_GPU, 209) each(CUDA_ERROR_INVALID_PTX, 218) each(CUDA_ERROR_UNSUPPORTED_PTX_VERSION, 222)      \
    each(CUDA_ERROR_INVALID_SOURCE, 300) each(CUDA_ERROR_FILE_NOT_FOUND, 301) each(CUDA_ERROR_OPERATING_SYSTEM, 304)             \
    each(CUDA_ERROR_INVALID_HANDLE, 400) each(CUDA_ERROR_ILLEGAL_STATE, 401) each(CUDA_ERROR_NOT_FOUND, 500)                     \
    each(CUDA_ERROR_NOT_READY, 600) each(CUDA_ERROR_ILLEGAL_ADDRESS, 700) each(CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES, 701)          \
    each(CUDA_ERROR_LAUNCH_TIMEOUT, 702) each(CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED, 704)                                       \
    each(CUDA_ERROR_CONTEXT_IS_DESTROYED, 709) each(CUDA_ERROR_ASSERT, 710) each(CUDA_ERROR_MISALIGNED_ADDRESS, 716)             \
    each(CUDA_ERROR_INVALID_PC, 718) each(CUDA_ERROR_LAUNCH_FAILED, 719) each(CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE, 720)      \
    each(CUDA_ERROR_NOT_PERMITTED, 800) each(CUDA_ERROR_NOT_SUPPORTED, 801) each(CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED, 900)     \
    each(CUDA_ERROR_STREAM_CAPTURE_INVALIDATED, 901) each(CUDA_ERROR_STREAM_CAPTURE_IMPLICIT, 906) each(CUDA_ERROR_UNKNOWN, 999)
#define __ENUMERATOR(name, number) name = number,
typedef enum { __OCLSIM_EACH_RESULT(__ENUMERATOR) } CUresult;
#undef __ENUMERATOR
typedef void (*CUstreamCallback)(CUstream, CUresult, void *);
typedef enum {
    CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 1, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y,
    CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y,
    CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK, CU_DEVICE_ATTRIBUTE_TOTAL_CONSTANT_MEMORY,
    CU_DEVICE_ATTRIBUTE_WARP_SIZE, CU_DEVICE_ATTRIBUTE_MAX_PITCH, CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK,
    CU_DEVICE_ATTRIBUTE_CLOCK_RATE, CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT, CU_DEVICE_ATTRIBUTE_GPU_OVERLAP,
    CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT, CU_DEVICE_ATTRIBUTE_INTEGRATED,
    CU_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY, CU_DEVICE_ATTRIBUTE_COMPUTE_MODE, CU_DEVICE_ATTRIBUTE_CONCURRENT_KERNELS = 31,
    CU_DEVICE_ATTRIBUTE_ECC_ENABLED, CU_DEVICE_ATTRIBUTE_PCI_BUS_ID, CU_DEVICE_ATTRIBUTE_PCI_DEVICE_ID,
    CU_DEVICE_ATTRIBUTE_TCC_DRIVER, CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE, CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH,
    CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR, CU_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT,
    CU_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING, CU_DEVICE_ATTRIBUTE_PCI_DOMAIN_ID = 50,
    CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR = 75, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR,
    CU_DEVICE_ATTRIBUTE_STREAM_PRIORITIES_SUPPORTED = 78, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR = 81,
    CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR, CU_DEVICE_ATTRIBUTE_MANAGED_MEMORY,
    CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS = 88, CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS,
    CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH = 95, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN = 97,
    CU_DEVICE_ATTRIBUTE_VIRTUAL_ADDRESS_MANAGEMENT_SUPPORTED = 102, CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED = 102,
    CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR = 106, CU_DEVICE_ATTRIBUTE_GENERIC_COMPRESSION_SUPPORTED,
    CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK = 111, CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED = 115
} CUdevice_attribute;
typedef enum {
    CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES,
    CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, CU_FUNC_ATTRIBUTE_NUM_REGS, CU_FUNC_ATTRIBUTE_PTX_VERSION, CU_FUNC_ATTRIBUTE_BINARY_VERSION,
    CU_FUNC_ATTRIBUTE_CACHE_MODE_CA, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
    CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT, CU_FUNC_ATTRIBUTE_CLUSTER_SIZE_MUST_BE_SET
} CUfunction_attribute;
typedef enum {
    CU_FUNC_CACHE_PREFER_NONE, CU_FUNC_CACHE_PREFER_SHARED, CU_FUNC_CACHE_PREFER_L1, CU_FUNC_CACHE_PREFER_EQUAL
} CUfunc_cache;
typedef enum {
    CU_CTX_SCHED_AUTO, CU_CTX_SCHED_SPIN, CU_CTX_SCHED_YIELD, CU_CTX_SCHED_BLOCKING_SYNC = 4, CU_CTX_BLOCKING_SYNC = 4,
    CU_CTX_MAP_HOST = 8, CU_CTX_LMEM_RESIZE_TO_MAX = 16
} CUctx_flags;
typedef enum { CU_STREAM_DEFAULT, CU_STREAM_NON_BLOCKING } CUstream_flags;
typedef enum { CU_EVENT_DEFAULT, CU_EVENT_BLOCKING_SYNC, CU_EVENT_DISABLE_TIMING, CU_EVENT_INTERPROCESS = 4 } CUevent_flags;
typedef enum { CU_EVENT_WAIT_DEFAULT, CU_EVENT_WAIT_EXTERNAL } CUevent_wait_flags;
typedef enum { CU_MEM_ATTACH_GLOBAL = 1, CU_MEM_ATTACH_HOST, CU_MEM_ATTACH_SINGLE = 4 } CUmemAttach_flags;
enum { CU_MEMHOSTALLOC_PORTABLE = 1, CU_MEMHOSTALLOC_DEVICEMAP, CU_MEMHOSTALLOC_WRITECOMBINED = 4 };
typedef enum { CU_MEMORYTYPE_HOST = 1, CU_MEMORYTYPE_DEVICE, CU_MEMORYTYPE_ARRAY, CU_MEMORYTYPE_UNIFIED } CUmemorytype;
typedef enum {
    CU_POINTER_ATTRIBUTE_CONTEXT = 1, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_DEVICE_POINTER,
    CU_POINTER_ATTRIBUTE_HOST_POINTER, CU_POINTER_ATTRIBUTE_P2P_TOKENS, CU_POINTER_ATTRIBUTE_SYNC_MEMOPS,
    CU_POINTER_ATTRIBUTE_BUFFER_ID, CU_POINTER_ATTRIBUTE_IS_MANAGED, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
    CU_POINTER_ATTRIBUTE_RANGE_START_ADDR = 11, CU_POINTER_ATTRIBUTE_RANGE_SIZE, CU_POINTER_ATTRIBUTE_MAPPED,
    CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE = 17
} CUpointer_attribute;
typedef enum {
    CU_JIT_MAX_REGISTERS, CU_JIT_THREADS_PER_BLOCK, CU_JIT_WALL_TIME, CU_JIT_INFO_LOG_BUFFER, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES,
    CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, CU_JIT_OPTIMIZATION_LEVEL, CU_JIT_TARGET_FROM_CUCONTEXT,
    CU_JIT_TARGET, CU_JIT_FALLBACK_STRATEGY, CU_JIT_GENERATE_DEBUG_INFO, CU_JIT_LOG_VERBOSE, CU_JIT_GENERATE_LINE_INFO
} CUjit_option;
typedef enum {
    CU_JIT_INPUT_CUBIN, CU_JIT_INPUT_PTX, CU_JIT_INPUT_FATBINARY, CU_JIT_INPUT_OBJECT, CU_JIT_INPUT_LIBRARY
} CUjitInputType;
typedef enum {
    CU_GET_PROC_ADDRESS_DEFAULT, CU_GET_PROC_ADDRESS_LEGACY_STREAM, CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM
} CUdriverProcAddress_flags;
typedef enum {
    CU_GET_PROC_ADDRESS_SUCCESS, CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND, CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT
} CUdriverProcAddressQueryResult;

// Virtual memory.
typedef enum CUmemAllocationType_enum {
    CU_MEM_ALLOCATION_TYPE_INVALID, CU_MEM_ALLOCATION_TYPE_PINNED, CU_MEM_ALLOCATION_TYPE_MANAGED
} CUmemAllocationType;
typedef enum {
    CU_MEM_HANDLE_TYPE_NONE, CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR, CU_MEM_HANDLE_TYPE_WIN32, CU_MEM_HANDLE_TYPE_WIN32_KMT = 4,
    CU_MEM_HANDLE_TYPE_FABRIC = 8
} CUmemAllocationHandleType;
typedef enum {
    CU_MEM_LOCATION_TYPE_INVALID, CU_MEM_LOCATION_TYPE_NONE = 0, CU_MEM_LOCATION_TYPE_DEVICE, CU_MEM_LOCATION_TYPE_HOST,
    CU_MEM_LOCATION_TYPE_HOST_NUMA, CU_MEM_LOCATION_TYPE_HOST_NUMA_CURRENT
} CUmemLocationType;
typedef enum {
    CU_MEM_ACCESS_FLAGS_PROT_NONE, CU_MEM_ACCESS_FLAGS_PROT_READ, CU_MEM_ACCESS_FLAGS_PROT_READWRITE = 3
} CUmemAccess_flags;
typedef enum { CU_MEM_ALLOC_GRANULARITY_MINIMUM, CU_MEM_ALLOC_GRANULARITY_RECOMMENDED } CUmemAllocationGranularity_flags;
typedef struct { CUmemLocationType type; int id; } CUmemLocation;
typedef struct { CUmemLocation location; CUmemAccess_flags flags; } CUmemAccessDesc;
typedef struct {
    CUmemAllocationType type;
    CUmemAllocationHandleType requestedHandleTypes;
    CUmemLocation location;
    void *win32HandleMetaData;
    struct { unsigned char compressionType, gpuDirectRDMACapable; unsigned short usage; } allocFlags;
} CUmemAllocationProp;

// Pools, batches of copies, launches and graphs.
typedef enum {
    CU_MEMPOOL_ATTR_REUSE_FOLLOW_EVENT_DEPENDENCIES = 1, CU_MEMPOOL_ATTR_REUSE_ALLOW_OPPORTUNISTIC,
    CU_MEMPOOL_ATTR_REUSE_ALLOW_INTERNAL_DEPENDENCIES, CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT,
    CU_MEMPOOL_ATTR_RESERVED_MEM_HIGH, CU_MEMPOOL_ATTR_USED_MEM_CURRENT, CU_MEMPOOL_ATTR_USED_MEM_HIGH
} CUmemPool_attribute;
typedef struct {
    CUmemAllocationType allocType;
    CUmemAllocationHandleType handleTypes;
    CUmemLocation location;
    void *win32SecurityAttributes;
    size_t maxSize;
    unsigned short usage;
} CUmemPoolProps;
typedef enum {
    CU_MEMCPY_SRC_ACCESS_ORDER_INVALID, CU_MEMCPY_SRC_ACCESS_ORDER_STREAM, CU_MEMCPY_SRC_ACCESS_ORDER_DURING_API_CALL,
    CU_MEMCPY_SRC_ACCESS_ORDER_ANY
} CUmemcpySrcAccessOrder;
typedef struct { CUmemcpySrcAccessOrder srcAccessOrder; CUmemLocation srcLocHint, dstLocHint; unsigned flags; } CUmemcpyAttributes;
typedef enum { CU_LIBRARY_HOST_UNIVERSAL_FUNCTION_AND_DATA_TABLE, CU_LIBRARY_BINARY_IS_PRESERVED } CUlibraryOption;
typedef enum { CU_GREEN_CTX_DEFAULT_STREAM = 1 } CUgreenCtxCreate_flags;
typedef enum {
    CU_LAUNCH_ATTRIBUTE_IGNORE, CU_LAUNCH_ATTRIBUTE_COOPERATIVE = 2, CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION = 4,
    CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION = 6, CU_LAUNCH_ATTRIBUTE_PRIORITY = 8
} CUlaunchAttributeID, CUkernelNodeAttrID;
typedef union {
    int cooperative, programmaticStreamSerializationAllowed, priority;
    struct { unsigned x, y, z; } clusterDim;
} CUlaunchAttributeValue, CUkernelNodeAttrValue;
typedef struct { CUlaunchAttributeID id; CUlaunchAttributeValue value; } CUlaunchAttribute;
typedef struct {
    unsigned gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes;
    CUstream hStream;
    CUlaunchAttribute *attrs;
    unsigned numAttrs;
} CUlaunchConfig;
typedef struct {
    CUfunction func;
    unsigned gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes;
    void **kernelParams, **extra;
    CUkernel kern;
    CUcontext ctx;
} CUDA_KERNEL_NODE_PARAMS;

// Tensor maps, which files mention in the kernels that they keep for newer devices.
typedef struct __align__(64) CUtensorMap_st { cuuint64_t opaque[16]; } CUtensorMap;
typedef enum {
    CU_TENSOR_MAP_DATA_TYPE_UINT8, CU_TENSOR_MAP_DATA_TYPE_UINT16, CU_TENSOR_MAP_DATA_TYPE_UINT32, CU_TENSOR_MAP_DATA_TYPE_INT32,
    CU_TENSOR_MAP_DATA_TYPE_UINT64, CU_TENSOR_MAP_DATA_TYPE_INT64, CU_TENSOR_MAP_DATA_TYPE_FLOAT16, CU_TENSOR_MAP_DATA_TYPE_FLOAT32,
    CU_TENSOR_MAP_DATA_TYPE_FLOAT64, CU_TENSOR_MAP_DATA_TYPE_BFLOAT16, CU_TENSOR_MAP_DATA_TYPE_FLOAT32_FTZ,
    CU_TENSOR_MAP_DATA_TYPE_TFLOAT32, CU_TENSOR_MAP_DATA_TYPE_TFLOAT32_FTZ,
    CU_TENSOR_MAP_DATA_TYPE_16U4_ALIGN8B, CU_TENSOR_MAP_DATA_TYPE_16U4_ALIGN16B, CU_TENSOR_MAP_DATA_TYPE_16U6_ALIGN16B
} CUtensorMapDataType;
typedef enum { CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_INTERLEAVE_16B, CU_TENSOR_MAP_INTERLEAVE_32B } CUtensorMapInterleave;
typedef enum {
    CU_TENSOR_MAP_SWIZZLE_NONE, CU_TENSOR_MAP_SWIZZLE_32B, CU_TENSOR_MAP_SWIZZLE_64B, CU_TENSOR_MAP_SWIZZLE_128B,
    CU_TENSOR_MAP_SWIZZLE_128B_ATOM_32B, CU_TENSOR_MAP_SWIZZLE_128B_ATOM_32B_FLIP_8B, CU_TENSOR_MAP_SWIZZLE_128B_ATOM_64B
} CUtensorMapSwizzle;
typedef enum {
    CU_TENSOR_MAP_L2_PROMOTION_NONE, CU_TENSOR_MAP_L2_PROMOTION_L2_64B, CU_TENSOR_MAP_L2_PROMOTION_L2_128B,
    CU_TENSOR_MAP_L2_PROMOTION_L2_256B
} CUtensorMapL2promotion;
typedef enum { CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE, CU_TENSOR_MAP_FLOAT_OOB_FILL_NAN_REQUEST_ZERO_FMA } CUtensorMapFloatOOBfill;

// oclsimEnterDriver keeps the runtime's next call from setting the thread's last error.
#ifdef __cplusplus
extern "C"
#endif
void oclsimEnterDriver(void);
#define __AS_DRIVER(call) (oclsimEnterDriver(), (CUresult)call)

static __inline__ CUresult cuInit(unsigned flags) { return flags == 0 ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE; }
static __inline__ CUresult cuDriverGetVersion(int *version) { return __AS_DRIVER(cudaDriverGetVersion(version)); }
static __inline__ CUresult cuDeviceGetCount(int *count) { return __AS_DRIVER(cudaGetDeviceCount(count)); }
static __inline__ CUresult cuCtxGetDevice(CUdevice *device) { return __AS_DRIVER(cudaGetDevice(device)); }
static __inline__ CUresult cuCtxSynchronize(void) { return __AS_DRIVER(cudaDeviceSynchronize()); }
static __inline__ CUresult cuMemGetInfo(size_t *available, size_t *total) { return __AS_DRIVER(cudaMemGetInfo(available, total)); }

static __inline__ CUresult cuDeviceGet(CUdevice *device, int ordinal)
{
    if (!device)
        return CUDA_ERROR_INVALID_VALUE;
    *device = ordinal;
    return __AS_DRIVER(cudaInitDevice(ordinal, 0, 0));
}

static __inline__ CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device)
{
    if (attribute != CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED && attribute != CU_DEVICE_ATTRIBUTE_GENERIC_COMPRESSION_SUPPORTED)
        return __AS_DRIVER(cudaDeviceGetAttribute(value, (enum cudaDeviceAttr)attribute, device));
    if (!value)
        return CUDA_ERROR_INVALID_VALUE;
    *value = 0;
    return CUDA_SUCCESS;
}
#undef __AS_DRIVER

static __inline__ CUresult cuGetErrorName(CUresult result, const char **name)
{
    if (!name)
        return CUDA_ERROR_INVALID_VALUE;
#define __CASE(constant, number) case constant: *name = #constant; return CUDA_SUCCESS;
    switch (result) { __OCLSIM_EACH_RESULT(__CASE) }
#undef __CASE
    *name = NULL;
    return CUDA_ERROR_INVALID_VALUE;
}

static __inline__ CUresult cuGetErrorString(CUresult result, const char **text)
{
    CUresult status = cuGetErrorName(result, text);
    if (status == CUDA_SUCCESS)
        *text = cudaGetErrorString((cudaError_t)result);
    return status;
}

#define __CALL(name) __OCLSIM_LACKS(CUresult, CUDA_ERROR_NOT_SUPPORTED, cu##name)
__CALL(DeviceGetName) __CALL(DeviceGetUuid) __CALL(DeviceTotalMem) __CALL(DeviceComputeCapability) __CALL(DeviceCanAccessPeer)
__CALL(DeviceGetPCIBusId) __CALL(DevicePrimaryCtxRetain) __CALL(DevicePrimaryCtxRelease) __CALL(DevicePrimaryCtxReset)
__CALL(DevicePrimaryCtxGetState) __CALL(DevicePrimaryCtxSetFlags) __CALL(CtxCreate) __CALL(CtxDestroy) __CALL(CtxDetach)
__CALL(CtxGetCurrent) __CALL(CtxSetCurrent) __CALL(CtxPushCurrent) __CALL(CtxPopCurrent) __CALL(CtxGetId) __CALL(CtxGetLimit)
__CALL(CtxSetLimit) __CALL(CtxGetApiVersion) __CALL(CtxEnablePeerAccess) __CALL(ModuleLoad) __CALL(ModuleLoadData)
__CALL(ModuleLoadDataEx) __CALL(ModuleLoadFatBinary) __CALL(ModuleUnload) __CALL(ModuleGetFunction) __CALL(ModuleGetGlobal)
__CALL(LibraryLoadData) __CALL(LibraryGetKernel) __CALL(LibraryUnload) __CALL(KernelGetFunction) __CALL(LinkCreate)
__CALL(LinkAddData) __CALL(LinkAddFile) __CALL(LinkComplete) __CALL(LinkDestroy) __CALL(FuncGetAttribute) __CALL(FuncSetAttribute)
__CALL(FuncSetCacheConfig) __CALL(LaunchKernel) __CALL(LaunchCooperativeKernel) __CALL(LaunchHostFunc)
__CALL(OccupancyMaxActiveBlocksPerMultiprocessor) __CALL(OccupancyMaxPotentialBlockSize) __CALL(MemAlloc) __CALL(MemAllocPitch)
__CALL(MemAllocManaged) __CALL(MemAllocHost) __CALL(MemAllocAsync) __CALL(MemHostAlloc) __CALL(MemHostRegister)
__CALL(MemHostUnregister) __CALL(MemHostGetDevicePointer) __CALL(MemFree) __CALL(MemFreeHost) __CALL(MemFreeAsync)
__CALL(MemGetAddressRange) __CALL(MemPrefetchAsync) __CALL(MemAdvise) __CALL(Memcpy) __CALL(MemcpyAsync) __CALL(MemcpyHtoD)
__CALL(MemcpyDtoH) __CALL(MemcpyDtoD) __CALL(MemcpyHtoDAsync) __CALL(MemcpyDtoHAsync) __CALL(MemcpyDtoDAsync) __CALL(MemcpyPeer)
__CALL(MemsetD8) __CALL(MemsetD16) __CALL(MemsetD32) __CALL(MemsetD8Async) __CALL(MemsetD16Async) __CALL(MemsetD32Async)
__CALL(PointerGetAttribute) __CALL(PointerGetAttributes) __CALL(PointerSetAttribute) __CALL(MemCreate) __CALL(MemRelease)
__CALL(MemMap) __CALL(MemUnmap) __CALL(MemAddressReserve) __CALL(MemAddressFree) __CALL(MemSetAccess)
__CALL(MemGetAllocationGranularity) __CALL(MemExportToShareableHandle) __CALL(MemImportFromShareableHandle) __CALL(StreamCreate)
__CALL(StreamCreateWithPriority) __CALL(StreamDestroy) __CALL(StreamQuery) __CALL(StreamSynchronize) __CALL(StreamWaitEvent)
__CALL(StreamAddCallback) __CALL(StreamGetCtx) __CALL(StreamWaitValue32) __CALL(StreamWriteValue32) __CALL(EventCreate)
__CALL(EventDestroy) __CALL(EventRecord) __CALL(EventQuery) __CALL(EventSynchronize) __CALL(EventElapsedTime) __CALL(GraphLaunch)
__CALL(GetProcAddress) __CALL(TensorMapEncodeTiled) __CALL(ProfilerStart) __CALL(ProfilerStop)
__CALL(MemcpyBatchAsync) __CALL(MemPoolCreate) __CALL(MemPoolDestroy) __CALL(MemPoolSetAttribute) __CALL(MemPoolGetAttribute)
__CALL(MemPoolSetAccess) __CALL(MemPoolGetAccess) __CALL(MemPoolTrimTo) __CALL(MemAllocFromPoolAsync) __CALL(MemGetDefaultMemPool)
__CALL(DeviceGetDefaultMemPool) __CALL(StreamGetCtx_v2) __CALL(StreamGetDevice) __CALL(StreamGetPriority) __CALL(StreamGetId)
__CALL(KernelGetAttribute) __CALL(KernelGetName) __CALL(KernelGetLibrary) __CALL(LibraryGetGlobal) __CALL(LibraryGetManaged)
__CALL(FuncLoad) __CALL(LaunchKernelEx) __CALL(GraphAddKernelNode) __CALL(GraphKernelNodeSetAttribute) __CALL(GreenCtxCreate)
__CALL(GreenCtxDestroy) __CALL(GreenCtxGetId) __CALL(CtxFromGreenCtx)
#undef __CALL
