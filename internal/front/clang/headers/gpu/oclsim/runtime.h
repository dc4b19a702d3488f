// Enough of the runtime's interface for ordinary host code to compile. None of it runs. __API puts
// the language's prefix before a name.
#pragma once

enum __API(Error_t) {
    __API(Success), __API(ErrorInvalidValue), __API(ErrorMemoryAllocation), __API(ErrorInitializationError),
    __API(ErrorInvalidConfiguration) = 9, __API(ErrorInvalidSymbol) = 13, __API(ErrorInvalidDevicePointer) = 17,
    __API(ErrorInvalidMemcpyDirection) = 21, __API(ErrorInsufficientDriver) = 35, __API(ErrorInvalidDeviceFunction) = 98,
    __API(ErrorNoDevice) = 100, __API(ErrorInvalidDevice), __API(ErrorNotReady) = 600, __API(ErrorIllegalAddress) = 700,
    __API(ErrorLaunchOutOfResources), __API(ErrorPeerAccessAlreadyEnabled) = 704, __API(ErrorAssert) = 710,
    __API(ErrorLaunchFailure) = 719, __API(ErrorNotSupported) = 801, __API(ErrorUnknown) = 999
};
enum __API(MemcpyKind) {
    __API(MemcpyHostToHost), __API(MemcpyHostToDevice), __API(MemcpyDeviceToHost), __API(MemcpyDeviceToDevice), __API(MemcpyDefault)
};
enum __API(FuncCache) { __API(FuncCachePreferNone), __API(FuncCachePreferShared), __API(FuncCachePreferL1), __API(FuncCachePreferEqual) };
enum __API(FuncAttribute) { __API(FuncAttributeMaxDynamicSharedMemorySize) = 8, __API(FuncAttributePreferredSharedMemoryCarveout) };
enum __API(Limit) { __API(LimitStackSize), __API(LimitPrintfFifoSize), __API(LimitMallocHeapSize) };
enum __API(MemoryAdvise) {
    __API(MemAdviseSetReadMostly) = 1, __API(MemAdviseUnsetReadMostly), __API(MemAdviseSetPreferredLocation),
    __API(MemAdviseUnsetPreferredLocation), __API(MemAdviseSetAccessedBy), __API(MemAdviseUnsetAccessedBy)
};
enum __API(StreamCaptureMode) { __API(StreamCaptureModeGlobal), __API(StreamCaptureModeThreadLocal), __API(StreamCaptureModeRelaxed) };
enum __API(ComputeMode) { __API(ComputeModeDefault), __API(ComputeModeExclusive), __API(ComputeModeProhibited) };
enum {
    __API(StreamDefault) = 0, __API(StreamNonBlocking) = 1, __API(CpuDeviceId) = -1,
    __API(EventDefault) = 0, __API(EventBlockingSync) = 1, __API(EventDisableTiming) = 2,
    __API(HostAllocDefault) = 0, __API(HostAllocPortable) = 1, __API(HostAllocMapped) = 2, __API(HostAllocWriteCombined) = 4,
    __API(HostRegisterDefault) = 0, __API(HostRegisterPortable) = 1, __API(HostRegisterMapped) = 2,
    __API(MemAttachGlobal) = 1, __API(MemAttachHost) = 2, __API(SharedmemCarveoutMaxShared) = 100,
    __API(DeviceScheduleAuto) = 0, __API(DeviceScheduleSpin) = 1, __API(DeviceScheduleYield) = 2,
    __API(DeviceScheduleBlockingSync) = 4, __API(DeviceMapHost) = 8
};

typedef struct CUstream_st *__API(Stream_t);
typedef struct CUevent_st *__API(Event_t);
typedef struct CUgraph_st *__API(Graph_t);
typedef struct CUgraphExec_st *__API(GraphExec_t);
typedef unsigned long long __API(TextureObject_t), __API(SurfaceObject_t);
constexpr __API(Stream_t) __API(StreamPerThread) = nullptr, __API(StreamLegacy) = nullptr;

struct __DEVICE_PROPERTIES {
    char name[256], gcnArchName[256];
    size_t totalGlobalMem, totalConstMem, sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor;
    size_t memPitch, textureAlignment;
    int major, minor, warpSize, regsPerBlock, regsPerMultiprocessor, multiProcessorCount, l2CacheSize;
    int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3], maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor;
    int clockRate, memoryClockRate, memoryBusWidth, computeMode, deviceOverlap, asyncEngineCount, concurrentKernels;
    int integrated, canMapHostMemory, unifiedAddressing, managedMemory, concurrentManagedAccess, pageableMemoryAccess;
    int cooperativeLaunch, kernelExecTimeoutEnabled, ECCEnabled, pciBusID, pciDeviceID, pciDomainID;
};
struct __API(FuncAttributes) {
    size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
    int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, maxDynamicSharedSizeBytes;
};
struct __API(Extent) { size_t width, height, depth; };
struct __API(PitchedPtr) { void *ptr; size_t pitch, xsize, ysize; };

#define __CALL(name) __API(Error_t) __API(name)
#define __STREAM __API(Stream_t) = 0
#define __KIND __API(MemcpyKind)
const char *__API(GetErrorString)(__API(Error_t));
const char *__API(GetErrorName)(__API(Error_t));
__CALL(GetLastError)();
__CALL(PeekAtLastError)();
__CALL(DeviceSynchronize)();
__CALL(ThreadSynchronize)();
__CALL(DeviceReset)();
__CALL(ProfilerStart)();
__CALL(ProfilerStop)();
__CALL(GetDevice)(int *);
__CALL(SetDevice)(int);
__CALL(SetDeviceFlags)(unsigned);
__CALL(GetDeviceCount)(int *);
__CALL(GetDeviceProperties)(__DEVICE_PROPERTIES *, int);
__CALL(DriverGetVersion)(int *);
__CALL(RuntimeGetVersion)(int *);
__CALL(DeviceSetLimit)(__API(Limit), size_t);
__CALL(DeviceGetLimit)(size_t *, __API(Limit));
__CALL(DeviceSetCacheConfig)(__API(FuncCache));
__CALL(DeviceCanAccessPeer)(int *, int, int);
__CALL(DeviceEnablePeerAccess)(int, unsigned);
__CALL(DeviceGetStreamPriorityRange)(int *, int *);

template <class T> __CALL(Malloc)(T **, size_t);
template <class T> __CALL(MallocAsync)(T **, size_t, __API(Stream_t));
template <class T> __CALL(MallocManaged)(T **, size_t, unsigned = 1);
template <class T> __CALL(MallocHost)(T **, size_t, unsigned = 0);
template <class T> __CALL(MallocPitch)(T **, size_t *, size_t, size_t);
template <class T> __CALL(HostAlloc)(T **, size_t, unsigned);
template <class T> __CALL(HostGetDevicePointer)(T **, void *, unsigned);
__CALL(Malloc3D)(__API(PitchedPtr) *, __API(Extent));
__CALL(HostRegister)(void *, size_t, unsigned);
__CALL(HostUnregister)(void *);
__CALL(Free)(void *);
__CALL(FreeAsync)(void *, __API(Stream_t));
__CALL(FreeHost)(void *);
__CALL(MemGetInfo)(size_t *, size_t *);
__CALL(MemAdvise)(const void *, size_t, __API(MemoryAdvise), int);
__CALL(MemPrefetchAsync)(const void *, size_t, int, __STREAM);
__CALL(Memset)(void *, int, size_t);
__CALL(MemsetAsync)(void *, int, size_t, __STREAM);
__CALL(Memset2D)(void *, size_t, int, size_t, size_t);
__CALL(Memcpy)(void *, const void *, size_t, __KIND);
__CALL(MemcpyAsync)(void *, const void *, size_t, __KIND, __STREAM);
__CALL(Memcpy2D)(void *, size_t, const void *, size_t, size_t, size_t, __KIND);
__CALL(Memcpy2DAsync)(void *, size_t, const void *, size_t, size_t, size_t, __KIND, __STREAM);
__CALL(MemcpyPeer)(void *, int, const void *, int, size_t);
template <class T> __CALL(MemcpyToSymbol)(const T &, const void *, size_t, size_t = 0, __KIND = {});
template <class T> __CALL(MemcpyFromSymbol)(void *, const T &, size_t, size_t = 0, __KIND = {});
template <class T> __CALL(MemcpyToSymbolAsync)(const T &, const void *, size_t, size_t = 0, __KIND = {}, __STREAM);
template <class T> __CALL(MemcpyFromSymbolAsync)(void *, const T &, size_t, size_t = 0, __KIND = {}, __STREAM);
template <class T> __CALL(GetSymbolAddress)(void **, const T &);
template <class T> __CALL(GetSymbolSize)(size_t *, const T &);

__CALL(StreamCreate)(__API(Stream_t) *);
__CALL(StreamCreateWithFlags)(__API(Stream_t) *, unsigned);
__CALL(StreamCreateWithPriority)(__API(Stream_t) *, unsigned, int);
__CALL(StreamDestroy)(__API(Stream_t));
__CALL(StreamQuery)(__API(Stream_t));
__CALL(StreamSynchronize)(__API(Stream_t));
__CALL(StreamWaitEvent)(__API(Stream_t), __API(Event_t), unsigned = 0);
__CALL(StreamAddCallback)(__API(Stream_t), void (*)(__API(Stream_t), __API(Error_t), void *), void *, unsigned);
__CALL(StreamBeginCapture)(__API(Stream_t), __API(StreamCaptureMode));
__CALL(StreamEndCapture)(__API(Stream_t), __API(Graph_t) *);
__CALL(GraphInstantiate)(__API(GraphExec_t) *, __API(Graph_t), ...);
__CALL(GraphLaunch)(__API(GraphExec_t), __API(Stream_t));
__CALL(GraphDestroy)(__API(Graph_t));
__CALL(GraphExecDestroy)(__API(GraphExec_t));
__CALL(EventCreate)(__API(Event_t) *, unsigned = 0);
__CALL(EventCreateWithFlags)(__API(Event_t) *, unsigned);
__CALL(EventDestroy)(__API(Event_t));
__CALL(EventQuery)(__API(Event_t));
__CALL(EventRecord)(__API(Event_t), __STREAM);
__CALL(EventSynchronize)(__API(Event_t));
__CALL(EventElapsedTime)(float *, __API(Event_t), __API(Event_t));

__CALL(LaunchHostFunc)(__API(Stream_t), void (*)(void *), void *);
template <class F> __CALL(LaunchKernel)(F *, dim3, dim3, void **, size_t = 0, __STREAM);
template <class F> __CALL(LaunchCooperativeKernel)(F *, dim3, dim3, void **, size_t = 0, __STREAM);
template <class F> __CALL(FuncSetCacheConfig)(F *, __API(FuncCache));
template <class F> __CALL(FuncSetAttribute)(F *, __API(FuncAttribute), int);
template <class F> __CALL(FuncGetAttributes)(__API(FuncAttributes) *, F *);
template <class F> __CALL(OccupancyMaxActiveBlocksPerMultiprocessor)(int *, F, int, size_t);
template <class F> __CALL(OccupancyMaxPotentialBlockSize)(int *, int *, F, size_t = 0, int = 0);
#undef __CALL
#undef __STREAM
#undef __KIND

// Textures have no definition, so a kernel that reads one is refused and the file's others run.
template <class T> __device__ T tex1Dfetch(__API(TextureObject_t), int);
template <class T> __device__ T tex1D(__API(TextureObject_t), float);
template <class T> __device__ T tex2D(__API(TextureObject_t), float, float);
template <class T> __device__ T tex3D(__API(TextureObject_t), float, float, float);
