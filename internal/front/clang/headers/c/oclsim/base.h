// What the C library's headers share. They also declare common functions that oclsim lacks, so that
// a file compiles; a program is refused only if it can reach one.
#pragma once
#include <stddef.h>

#ifdef __cplusplus
#define __OCLSIM_BEGIN_C extern "C" {
#define __OCLSIM_END_C }
#else
#define __OCLSIM_BEGIN_C
#define __OCLSIM_END_C
#endif
