// NVRTC, whose calls are refused.
#pragma once
#pragma GCC system_header

#include <oclsim/refusals.h>
#include <stdlib.h>

__OCLSIM_HANDLE(nvrtcProgram)
typedef enum {
    NVRTC_SUCCESS, NVRTC_ERROR_OUT_OF_MEMORY, NVRTC_ERROR_PROGRAM_CREATION_FAILURE, NVRTC_ERROR_INVALID_INPUT,
    NVRTC_ERROR_INVALID_PROGRAM, NVRTC_ERROR_INVALID_OPTION, NVRTC_ERROR_COMPILATION, NVRTC_ERROR_BUILTIN_OPERATION_FAILURE,
    NVRTC_ERROR_INTERNAL_ERROR = 11
} nvrtcResult;

static __inline__ const char *nvrtcGetErrorString(nvrtcResult status) { return status == NVRTC_SUCCESS ? "no error" : "oclsim does not have NVRTC"; }

#define __CALL(name) __OCLSIM_LACKS(nvrtcResult, NVRTC_ERROR_INTERNAL_ERROR, nvrtc##name)
__CALL(Version) __CALL(CreateProgram) __CALL(DestroyProgram) __CALL(CompileProgram) __CALL(GetPTX) __CALL(GetPTXSize)
__CALL(GetCUBIN) __CALL(GetCUBINSize) __CALL(GetProgramLog) __CALL(GetProgramLogSize) __CALL(AddNameExpression)
__CALL(GetLoweredName)
#undef __CALL
