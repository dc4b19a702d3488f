// cuSPARSE, whose calls are refused.
#pragma once
#pragma GCC system_header

#include <cuComplex.h>
#include <cuda_runtime_api.h>
#include <library_types.h>
#include <oclsim/refusals.h>
#include <stdint.h>

#define CUSPARSEAPI

__OCLSIM_HANDLE(cusparseHandle_t) __OCLSIM_HANDLE(cusparseMatDescr_t) __OCLSIM_HANDLE(cusparseSpMatDescr_t)
__OCLSIM_HANDLE(cusparseSpVecDescr_t) __OCLSIM_HANDLE(cusparseDnMatDescr_t) __OCLSIM_HANDLE(cusparseDnVecDescr_t)
__OCLSIM_HANDLE(cusparseSpGEMMDescr_t) __OCLSIM_HANDLE(cusparseSpSVDescr_t) __OCLSIM_HANDLE(cusparseSpSMDescr_t)
__OCLSIM_HANDLE(csrilu02Info_t) __OCLSIM_HANDLE(csric02Info_t)
typedef cusparseSpMatDescr_t cusparseConstSpMatDescr_t;
typedef cusparseDnMatDescr_t cusparseConstDnMatDescr_t;
typedef cusparseDnVecDescr_t cusparseConstDnVecDescr_t;
typedef enum {
    CUSPARSE_STATUS_SUCCESS, CUSPARSE_STATUS_NOT_INITIALIZED, CUSPARSE_STATUS_ALLOC_FAILED, CUSPARSE_STATUS_INVALID_VALUE,
    CUSPARSE_STATUS_ARCH_MISMATCH, CUSPARSE_STATUS_MAPPING_ERROR, CUSPARSE_STATUS_EXECUTION_FAILED, CUSPARSE_STATUS_INTERNAL_ERROR,
    CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED, CUSPARSE_STATUS_ZERO_PIVOT, CUSPARSE_STATUS_NOT_SUPPORTED,
    CUSPARSE_STATUS_INSUFFICIENT_RESOURCES
} cusparseStatus_t;
typedef enum {
    CUSPARSE_OPERATION_NON_TRANSPOSE, CUSPARSE_OPERATION_TRANSPOSE, CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE
} cusparseOperation_t;
typedef enum { CUSPARSE_INDEX_BASE_ZERO, CUSPARSE_INDEX_BASE_ONE } cusparseIndexBase_t;
typedef enum { CUSPARSE_INDEX_16U = 1, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_64I } cusparseIndexType_t;
typedef enum {
    CUSPARSE_MATRIX_TYPE_GENERAL, CUSPARSE_MATRIX_TYPE_SYMMETRIC, CUSPARSE_MATRIX_TYPE_HERMITIAN, CUSPARSE_MATRIX_TYPE_TRIANGULAR
} cusparseMatrixType_t;
typedef enum { CUSPARSE_FILL_MODE_LOWER, CUSPARSE_FILL_MODE_UPPER } cusparseFillMode_t;
typedef enum { CUSPARSE_DIAG_TYPE_NON_UNIT, CUSPARSE_DIAG_TYPE_UNIT } cusparseDiagType_t;
typedef enum { CUSPARSE_DIRECTION_ROW, CUSPARSE_DIRECTION_COLUMN } cusparseDirection_t;
typedef enum { CUSPARSE_ORDER_COL = 1, CUSPARSE_ORDER_ROW } cusparseOrder_t;
typedef enum { CUSPARSE_POINTER_MODE_HOST, CUSPARSE_POINTER_MODE_DEVICE } cusparsePointerMode_t;
typedef enum { CUSPARSE_ACTION_SYMBOLIC, CUSPARSE_ACTION_NUMERIC } cusparseAction_t;
typedef enum { CUSPARSE_SOLVE_POLICY_NO_LEVEL, CUSPARSE_SOLVE_POLICY_USE_LEVEL } cusparseSolvePolicy_t;
typedef enum { CUSPARSE_SPMAT_FILL_MODE, CUSPARSE_SPMAT_DIAG_TYPE } cusparseSpMatAttribute_t;
typedef enum {
    CUSPARSE_SPMV_ALG_DEFAULT, CUSPARSE_SPMV_COO_ALG1, CUSPARSE_SPMV_CSR_ALG1, CUSPARSE_SPMV_CSR_ALG2, CUSPARSE_SPMV_COO_ALG2
} cusparseSpMVAlg_t;
typedef enum {
    CUSPARSE_SPMM_ALG_DEFAULT, CUSPARSE_SPMM_COO_ALG1, CUSPARSE_SPMM_COO_ALG2, CUSPARSE_SPMM_COO_ALG3, CUSPARSE_SPMM_CSR_ALG1,
    CUSPARSE_SPMM_COO_ALG4, CUSPARSE_SPMM_CSR_ALG2, CUSPARSE_SPMM_CSR_ALG3 = 12
} cusparseSpMMAlg_t;
typedef enum { CUSPARSE_SPSV_ALG_DEFAULT } cusparseSpSVAlg_t;
typedef enum { CUSPARSE_SPSM_ALG_DEFAULT } cusparseSpSMAlg_t;
typedef enum { CUSPARSE_SPGEMM_DEFAULT } cusparseSpGEMMAlg_t;
typedef enum { CUSPARSE_SDDMM_ALG_DEFAULT } cusparseSDDMMAlg_t;
typedef enum { CUSPARSE_CSR2CSC_ALG_DEFAULT = 1, CUSPARSE_CSR2CSC_ALG1 = 1 } cusparseCsr2CscAlg_t;
typedef enum { CUSPARSE_DENSETOSPARSE_ALG_DEFAULT } cusparseDenseToSparseAlg_t;
typedef enum { CUSPARSE_SPARSETODENSE_ALG_DEFAULT } cusparseSparseToDenseAlg_t;

static __inline__ const char *cusparseGetErrorString(cusparseStatus_t status) { return status == CUSPARSE_STATUS_SUCCESS ? "no error" : "oclsim does not have cuSPARSE"; }
#define cusparseGetErrorName cusparseGetErrorString

#define __CALL(name) __OCLSIM_LACKS(cusparseStatus_t, CUSPARSE_STATUS_NOT_SUPPORTED, cusparse##name)
__CALL(Create) __CALL(Destroy) __CALL(GetVersion) __CALL(SetStream) __CALL(GetStream) __CALL(SetPointerMode) __CALL(CreateMatDescr)
__CALL(DestroyMatDescr) __CALL(SetMatType) __CALL(SetMatIndexBase) __CALL(SetMatFillMode) __CALL(SetMatDiagType) __CALL(CreateCsr)
__CALL(CreateCsc) __CALL(CreateCoo) __CALL(CreateBlockedEll) __CALL(CreateSpVec) __CALL(CreateDnVec) __CALL(CreateDnMat)
__CALL(CreateConstCsr) __CALL(CreateConstDnVec) __CALL(CreateConstDnMat) __CALL(DestroySpMat) __CALL(DestroySpVec)
__CALL(DestroyDnVec) __CALL(DestroyDnMat) __CALL(SpMatGetSize) __CALL(SpMatSetAttribute) __CALL(CsrSetPointers)
__CALL(DnVecSetValues) __CALL(DnMatSetValues) __CALL(SpMV) __CALL(SpMV_bufferSize) __CALL(SpMV_preprocess) __CALL(SpMM)
__CALL(SpMM_bufferSize) __CALL(SpMM_preprocess) __CALL(SDDMM) __CALL(SDDMM_bufferSize) __CALL(SpSV_createDescr)
__CALL(SpSV_destroyDescr) __CALL(SpSV_bufferSize) __CALL(SpSV_analysis) __CALL(SpSV_solve) __CALL(SpSM_createDescr)
__CALL(SpSM_destroyDescr) __CALL(SpSM_bufferSize) __CALL(SpSM_analysis) __CALL(SpSM_solve) __CALL(SpGEMM_createDescr)
__CALL(SpGEMM_destroyDescr) __CALL(SpGEMM_workEstimation) __CALL(SpGEMM_compute) __CALL(SpGEMM_copy) __CALL(Csr2cscEx2)
__CALL(Csr2cscEx2_bufferSize) __CALL(Xcoo2csr) __CALL(Xcsr2coo) __CALL(DenseToSparse_bufferSize) __CALL(DenseToSparse_analysis)
__CALL(DenseToSparse_convert) __CALL(SparseToDense) __CALL(SparseToDense_bufferSize) __CALL(CreateCsrilu02Info)
__CALL(DestroyCsrilu02Info) __CALL(CreateCsric02Info) __CALL(DestroyCsric02Info) __CALL(Xcsrilu02_zeroPivot) __CALL(Xcsric02_zeroPivot)
__CALL(Axpby) __CALL(Gather) __CALL(Scatter) __CALL(Rot) __CALL(SpVV) __CALL(SpVV_bufferSize) __CALL(SDDMM_preprocess)
__CALL(CreateIdentityPermutation) __CALL(Xcsrsort) __CALL(Xcsrsort_bufferSizeExt) __CALL(Xcscsort) __CALL(Xcscsort_bufferSizeExt)
__CALL(XcoosortByRow) __CALL(XcoosortByColumn) __CALL(Xcoosort_bufferSizeExt) __CALL(DnMatSetStridedBatch) __CALL(CsrSetStridedBatch)
__CALL(CooSetStridedBatch) __CALL(CooSetPointers) __CALL(CscSetPointers) __CALL(SpMatSetValues) __CALL(GetPointerMode)
#define __TYPED(name) __CALL(S##name) __CALL(D##name) __CALL(C##name) __CALL(Z##name)
__TYPED(nnz) __TYPED(bsrmv) __TYPED(csrilu02) __TYPED(csrilu02_bufferSize) __TYPED(csrilu02_analysis) __TYPED(csric02)
__TYPED(csric02_bufferSize) __TYPED(csric02_analysis) __TYPED(gtsv2) __TYPED(gtsv2_bufferSizeExt) __TYPED(gtsv2StridedBatch)
__TYPED(gtsv2StridedBatch_bufferSizeExt)
#undef __TYPED
#undef __CALL
