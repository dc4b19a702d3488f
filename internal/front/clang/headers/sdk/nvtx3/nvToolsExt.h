// NVTX, which marks ranges for a profiler. Its calls do nothing, as when no profiler is attached.
#pragma once
#pragma GCC system_header

#include <oclsim/refusals.h>
#include <stddef.h>
#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))
#define NVTX_NO_PUSH_POP_TRACKING (-2)

typedef uint64_t nvtxRangeId_t;
__OCLSIM_HANDLE(nvtxDomainHandle_t) __OCLSIM_HANDLE(nvtxStringHandle_t)
typedef enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB } nvtxColorType_t;
typedef enum {
    NVTX_MESSAGE_UNKNOWN, NVTX_MESSAGE_TYPE_ASCII, NVTX_MESSAGE_TYPE_UNICODE, NVTX_MESSAGE_TYPE_REGISTERED
} nvtxMessageType_t;
typedef enum {
    NVTX_PAYLOAD_UNKNOWN, NVTX_PAYLOAD_TYPE_UNSIGNED_INT64, NVTX_PAYLOAD_TYPE_INT64, NVTX_PAYLOAD_TYPE_DOUBLE,
    NVTX_PAYLOAD_TYPE_UNSIGNED_INT32, NVTX_PAYLOAD_TYPE_INT32, NVTX_PAYLOAD_TYPE_FLOAT
} nvtxPayloadType_t;
typedef union { const char *ascii; const wchar_t *unicode; nvtxStringHandle_t registered; } nvtxMessageValue_t;
typedef struct nvtxEventAttributes_v2 {
    uint16_t version, size;
    uint32_t category;
    int32_t colorType;
    uint32_t color;
    int32_t payloadType, reserved0;
    union payload_t { uint64_t ullValue; int64_t llValue; double dValue; uint32_t uiValue; int32_t iValue; float fValue; } payload;
    int32_t messageType;
    nvtxMessageValue_t message;
} nvtxEventAttributes_v2, nvtxEventAttributes_t;

#define __NOTHING(name) static __inline__ void nvtx##name __OCLSIM_ANY_ARGUMENTS {}
#define __GIVES(Result, result, name) static __inline__ Result nvtx##name __OCLSIM_ANY_ARGUMENTS { return result; }
#define __DEPTH(name) __GIVES(int, NVTX_NO_PUSH_POP_TRACKING, name)
#define __RANGE(name) __GIVES(nvtxRangeId_t, 0, name)
__NOTHING(Initialize) __NOTHING(MarkA) __NOTHING(MarkW) __NOTHING(MarkEx) __NOTHING(RangeEnd) __NOTHING(NameCategoryA)
__NOTHING(NameCategoryW) __NOTHING(NameOsThreadA) __NOTHING(NameOsThreadW) __NOTHING(NameCudaDeviceA) __NOTHING(NameCudaStreamA)
__NOTHING(NameCudaEventA) __NOTHING(NameCuDeviceA) __NOTHING(NameCuContextA) __NOTHING(NameCuStreamA) __NOTHING(NameCuEventA)
__DEPTH(RangePushA) __DEPTH(RangePushW) __DEPTH(RangePushEx) __DEPTH(RangePop)
__RANGE(RangeStartA) __RANGE(RangeStartW) __RANGE(RangeStartEx)
__GIVES(nvtxDomainHandle_t, 0, DomainCreateA) __GIVES(nvtxDomainHandle_t, 0, DomainCreateW)
// A wrapper may pass an object that converts to the domain.
#define __IN_DOMAIN(Result, result, name) \
    static __inline__ Result nvtxDomain##name(nvtxDomainHandle_t domain, ...) { return (Result)result; }
__IN_DOMAIN(void, 0, MarkEx) __IN_DOMAIN(void, 0, NameCategoryA) __IN_DOMAIN(void, 0, NameCategoryW) __IN_DOMAIN(void, 0, Destroy)
__IN_DOMAIN(int, NVTX_NO_PUSH_POP_TRACKING, RangePushEx) __IN_DOMAIN(int, NVTX_NO_PUSH_POP_TRACKING, RangePop)
__IN_DOMAIN(nvtxRangeId_t, 0, RangeStartEx) __IN_DOMAIN(void, 0, RangeEnd)
__IN_DOMAIN(nvtxStringHandle_t, 0, RegisterStringA) __IN_DOMAIN(nvtxStringHandle_t, 0, RegisterStringW)
#undef __IN_DOMAIN
#undef __NOTHING
#undef __GIVES
#undef __DEPTH
#undef __RANGE

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameOsThreadA
#define nvtxNameCudaStream nvtxNameCudaStreamA
#define nvtxNameCudaEvent nvtxNameCudaEventA
#define nvtxDomainCreate nvtxDomainCreateA
