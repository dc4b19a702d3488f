// hipBLAS, whose calls are cuBLAS's.
#pragma once
#pragma GCC system_header

#include <hip/hip_complex.h>
#include <hip/hip_runtime_api.h>
#include <oclsim/hipblas_names.h>

typedef unsigned short hipblasHalf;
typedef hipDataType hipblasDatatype_t;
#define HIPBLAS_R_8I HIP_R_8I
#define HIPBLAS_R_32I HIP_R_32I
#define HIPBLAS_R_16F HIP_R_16F
#define HIPBLAS_R_16B HIP_R_16BF
#define HIPBLAS_R_32F HIP_R_32F
#define HIPBLAS_R_64F HIP_R_64F

#define __BLAS(name) hipblas##name
#define __STATUS(name) HIPBLAS_STATUS_##name
#include <oclsim/blas_inline.h>
