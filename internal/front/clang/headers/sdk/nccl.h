// NCCL, whose calls are refused.
#pragma once
#pragma GCC system_header

#include <cuda_bf16.h>
#include <cuda_runtime.h>
#include <oclsim/refusals.h>

#define NCCL_MAJOR 2
#define NCCL_MINOR 27
#define NCCL_PATCH 0
#define NCCL_VERSION(major, minor, patch) ((major) * 10000 + (minor) * 100 + (patch))
#define NCCL_VERSION_CODE NCCL_VERSION(NCCL_MAJOR, NCCL_MINOR, NCCL_PATCH)
#define NCCL_UNIQUE_ID_BYTES 128

typedef struct ncclComm *ncclComm_t;
typedef struct { char internal[NCCL_UNIQUE_ID_BYTES]; } ncclUniqueId;
typedef enum {
    ncclSuccess, ncclUnhandledCudaError, ncclSystemError, ncclInternalError, ncclInvalidArgument, ncclInvalidUsage, ncclRemoteError,
    ncclInProgress
} ncclResult_t;
typedef enum { ncclSum, ncclProd, ncclMax, ncclMin, ncclAvg } ncclRedOp_t;
typedef enum {
    ncclInt8, ncclChar = 0, ncclUint8, ncclInt32, ncclInt = 2, ncclUint32, ncclInt64, ncclUint64, ncclFloat16, ncclHalf = 6,
    ncclFloat32, ncclFloat = 7, ncclFloat64, ncclDouble = 8, ncclBfloat16
} ncclDataType_t;

static __inline__ const char *ncclGetErrorString(ncclResult_t status) { return status == ncclSuccess ? "no error" : "oclsim does not have NCCL"; }

#define __CALL(name) __OCLSIM_LACKS(ncclResult_t, ncclSystemError, nccl##name)
__CALL(GetVersion) __CALL(GetUniqueId) __CALL(CommInitRank) __CALL(CommInitAll) __CALL(CommSplit) __CALL(CommFinalize)
__CALL(CommDestroy) __CALL(CommAbort) __CALL(CommCount) __CALL(CommUserRank) __CALL(CommCuDevice) __CALL(CommGetAsyncError)
__CALL(GroupStart) __CALL(GroupEnd) __CALL(AllReduce) __CALL(AllGather) __CALL(Reduce) __CALL(ReduceScatter) __CALL(Broadcast)
__CALL(Bcast) __CALL(Send) __CALL(Recv) __CALL(MemAlloc) __CALL(MemFree)
#undef __CALL
