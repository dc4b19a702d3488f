// cuBLAS. Programs make and set up its handle whether or not they use it, so only the other calls are refused.
#pragma once
#pragma GCC system_header

#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_runtime_api.h>
#include <library_types.h>
#include <oclsim/refusals.h>

#define CUBLAS_API_H_

typedef struct cublasContext *cublasHandle_t;
typedef enum {
    CUBLAS_STATUS_SUCCESS, CUBLAS_STATUS_NOT_INITIALIZED, CUBLAS_STATUS_ALLOC_FAILED = 3, CUBLAS_STATUS_INVALID_VALUE = 7,
    CUBLAS_STATUS_ARCH_MISMATCH, CUBLAS_STATUS_MAPPING_ERROR = 11, CUBLAS_STATUS_EXECUTION_FAILED = 13,
    CUBLAS_STATUS_INTERNAL_ERROR, CUBLAS_STATUS_NOT_SUPPORTED, CUBLAS_STATUS_LICENSE_ERROR
} cublasStatus_t;
typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C } cublasOperation_t;
typedef enum { CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER, CUBLAS_FILL_MODE_FULL } cublasFillMode_t;
typedef enum { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT } cublasDiagType_t;
typedef enum { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT } cublasSideMode_t;
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;
typedef enum { CUBLAS_GEMM_DFALT = -1, CUBLAS_GEMM_DEFAULT = -1, CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99 } cublasGemmAlgo_t;
typedef enum { CUBLAS_DEFAULT_MATH, CUBLAS_TENSOR_OP_MATH, CUBLAS_PEDANTIC_MATH, CUBLAS_TF32_TENSOR_OP_MATH } cublasMath_t;
typedef enum {
    CUBLAS_COMPUTE_16F = 64, CUBLAS_COMPUTE_16F_PEDANTIC, CUBLAS_COMPUTE_32F = 68, CUBLAS_COMPUTE_32F_PEDANTIC, CUBLAS_COMPUTE_64F,
    CUBLAS_COMPUTE_64F_PEDANTIC, CUBLAS_COMPUTE_32I, CUBLAS_COMPUTE_32I_PEDANTIC, CUBLAS_COMPUTE_32F_FAST_16F,
    CUBLAS_COMPUTE_32F_FAST_16BF, CUBLAS_COMPUTE_32F_FAST_TF32 = 77
} cublasComputeType_t;
typedef cudaDataType cublasDataType_t;

static __inline__ cublasStatus_t cublasCreate_v2(cublasHandle_t *handle)
{
    *handle = (cublasHandle_t)1;
    return CUBLAS_STATUS_SUCCESS;
}
#define cublasCreate cublasCreate_v2
#define cublasDestroy cublasDestroy_v2
static __inline__ const char *cublasGetStatusString(cublasStatus_t status) { return status == CUBLAS_STATUS_SUCCESS ? "no error" : "not supported"; }
#define cublasGetStatusName cublasGetStatusString

#define __SETTING(name) static __inline__ cublasStatus_t cublas##name __OCLSIM_ANY_ARGUMENTS { return CUBLAS_STATUS_SUCCESS; }
__SETTING(Destroy_v2) __SETTING(SetStream) __SETTING(SetMathMode) __SETTING(SetPointerMode) __SETTING(SetWorkspace)
#undef __SETTING

#define __CALL(name) __OCLSIM_LACKS(cublasStatus_t, CUBLAS_STATUS_NOT_SUPPORTED, cublas##name)
#define __TYPED(name) __CALL(S##name) __CALL(D##name) __CALL(C##name) __CALL(Z##name)
__CALL(SetVector) __CALL(GetVector) __CALL(SetMatrix) __CALL(GetMatrix) __CALL(GetStream) __CALL(GetVersion) __CALL(GetMathMode)
__CALL(Hgemm) __CALL(HgemmBatched) __CALL(HgemmStridedBatched) __CALL(SgemmEx) __CALL(GemmEx) __CALL(GemmBatchedEx)
__CALL(GemmStridedBatchedEx) __CALL(Isamax) __CALL(Idamax) __CALL(Isamin) __CALL(Idamin)
__TYPED(asum) __TYPED(axpy) __TYPED(copy) __TYPED(dot) __TYPED(nrm2) __TYPED(scal) __TYPED(swap) __TYPED(gemv) __TYPED(ger)
__TYPED(symv) __TYPED(trsv) __TYPED(gemm) __TYPED(gemmBatched) __TYPED(gemmStridedBatched) __TYPED(geam) __TYPED(syrk) __TYPED(trsm)
__TYPED(trsmBatched)
#undef __TYPED
#undef __CALL
