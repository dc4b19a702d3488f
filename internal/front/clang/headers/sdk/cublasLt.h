// cuBLASLt.
#pragma once
#pragma GCC system_header

#include <cublas_api.h>
#include <oclsim/blas_lt.h>

#define __CALL(name) __OCLSIM_LACKS(cublasStatus_t, CUBLAS_STATUS_NOT_SUPPORTED, cublasLt##name)
__CALL(MatmulAlgoGetIds) __CALL(MatmulAlgoInit) __CALL(MatmulAlgoCheck) __CALL(MatrixTransform) __CALL(MatrixTransformDescCreate)
__CALL(MatrixTransformDescDestroy) __CALL(MatrixTransformDescSetAttribute)
#undef __CALL
