// cuSOLVER's dense part, whose calls are refused.
#pragma once
#pragma GCC system_header

#include <cublas_v2.h>
#include <oclsim/refusals.h>

#define CUSOLVER_COMMON_H_

__OCLSIM_HANDLE(cusolverDnHandle_t) __OCLSIM_HANDLE(cusolverDnParams_t) __OCLSIM_HANDLE(syevjInfo_t) __OCLSIM_HANDLE(gesvdjInfo_t)
typedef enum {
    CUSOLVER_STATUS_SUCCESS, CUSOLVER_STATUS_NOT_INITIALIZED, CUSOLVER_STATUS_ALLOC_FAILED, CUSOLVER_STATUS_INVALID_VALUE,
    CUSOLVER_STATUS_ARCH_MISMATCH, CUSOLVER_STATUS_MAPPING_ERROR, CUSOLVER_STATUS_EXECUTION_FAILED, CUSOLVER_STATUS_INTERNAL_ERROR,
    CUSOLVER_STATUS_MATRIX_TYPE_NOT_SUPPORTED, CUSOLVER_STATUS_NOT_SUPPORTED, CUSOLVER_STATUS_ZERO_PIVOT,
    CUSOLVER_STATUS_INVALID_LICENSE
} cusolverStatus_t;
typedef enum { CUSOLVER_EIG_MODE_NOVECTOR, CUSOLVER_EIG_MODE_VECTOR } cusolverEigMode_t;
typedef enum { CUSOLVER_EIG_TYPE_1 = 1, CUSOLVER_EIG_TYPE_2, CUSOLVER_EIG_TYPE_3 } cusolverEigType_t;

#define __CALL(name) __OCLSIM_LACKS(cusolverStatus_t, CUSOLVER_STATUS_NOT_SUPPORTED, cusolverDn##name)
__CALL(Create) __CALL(Destroy) __CALL(SetStream) __CALL(CreateParams) __CALL(DestroyParams) __CALL(CreateSyevjInfo)
__CALL(DestroySyevjInfo) __CALL(CreateGesvdjInfo) __CALL(DestroyGesvdjInfo) __CALL(Xgetrf) __CALL(Xgetrf_bufferSize) __CALL(Xgetrs)
__CALL(Xpotrf) __CALL(Xpotrf_bufferSize) __CALL(Xpotrs) __CALL(Xsyevd) __CALL(Xsyevd_bufferSize)
#define __TYPED(name) __CALL(S##name) __CALL(D##name) __CALL(C##name) __CALL(Z##name)
__TYPED(getrf) __TYPED(getrf_bufferSize) __TYPED(getrs) __TYPED(potrf) __TYPED(potrf_bufferSize) __TYPED(potrs)
__TYPED(potrfBatched) __TYPED(geqrf) __TYPED(geqrf_bufferSize) __TYPED(ormqr) __TYPED(ormqr_bufferSize) __TYPED(orgqr)
__TYPED(orgqr_bufferSize) __TYPED(gesvd) __TYPED(gesvd_bufferSize) __TYPED(gesvdj) __TYPED(gesvdj_bufferSize) __TYPED(syevd)
__TYPED(syevd_bufferSize) __TYPED(syevj) __TYPED(syevj_bufferSize) __TYPED(heevd) __TYPED(heevd_bufferSize)
#undef __TYPED
#undef __CALL
