// cuFFT, whose calls are refused.
#pragma once
#pragma GCC system_header

#include <cuComplex.h>
#include <driver_types.h>
#include <library_types.h>
#include <oclsim/refusals.h>

#define _CUFFT_H_
#define CUFFT_FORWARD -1
#define CUFFT_INVERSE 1

typedef int cufftHandle;
typedef float cufftReal;
typedef double cufftDoubleReal;
typedef cuComplex cufftComplex;
typedef cuDoubleComplex cufftDoubleComplex;
typedef enum {
    CUFFT_SUCCESS, CUFFT_INVALID_PLAN, CUFFT_ALLOC_FAILED, CUFFT_INVALID_TYPE, CUFFT_INVALID_VALUE, CUFFT_INTERNAL_ERROR,
    CUFFT_EXEC_FAILED, CUFFT_SETUP_FAILED, CUFFT_INVALID_SIZE, CUFFT_UNALIGNED_DATA, CUFFT_INCOMPLETE_PARAMETER_LIST,
    CUFFT_INVALID_DEVICE, CUFFT_PARSE_ERROR, CUFFT_NO_WORKSPACE, CUFFT_NOT_IMPLEMENTED, CUFFT_LICENSE_ERROR, CUFFT_NOT_SUPPORTED,
    CUFFT_MISSING_DEPENDENCY, CUFFT_NVRTC_FAILURE, CUFFT_NVJITLINK_FAILURE, CUFFT_NVSHMEM_FAILURE
} cufftResult, cufftResult_t;
typedef enum {
    CUFFT_C2C = 0x29, CUFFT_R2C = 0x2a, CUFFT_C2R = 0x2c, CUFFT_Z2Z = 0x69, CUFFT_D2Z = 0x6a, CUFFT_Z2D = 0x6c
} cufftType, cufftType_t;

#define __CALL(name) __OCLSIM_LACKS(cufftResult, CUFFT_NOT_SUPPORTED, cufft##name)
__CALL(Create) __CALL(Destroy) __CALL(Plan1d) __CALL(Plan2d) __CALL(Plan3d) __CALL(PlanMany) __CALL(MakePlan1d) __CALL(MakePlan2d)
__CALL(MakePlan3d) __CALL(MakePlanMany) __CALL(MakePlanMany64) __CALL(Estimate1d) __CALL(Estimate2d) __CALL(Estimate3d)
__CALL(EstimateMany) __CALL(GetSize) __CALL(GetSize1d) __CALL(GetSize2d) __CALL(GetSize3d) __CALL(GetSizeMany) __CALL(SetStream)
__CALL(SetWorkArea) __CALL(SetAutoAllocation) __CALL(GetVersion) __CALL(ExecC2C) __CALL(ExecR2C) __CALL(ExecC2R) __CALL(ExecZ2Z)
__CALL(ExecD2Z) __CALL(ExecZ2D) __CALL(XtMakePlanMany) __CALL(XtExec) __CALL(XtSetGPUs) __CALL(XtSetCallback)
#undef __CALL
