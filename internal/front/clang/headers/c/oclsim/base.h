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

// For the parts of the library that are written in C. A program's own definition takes the place
// of one of theirs, and a refusal ends the run.
#define __OCLSIM_REPLACEABLE __attribute__((weak))
__OCLSIM_BEGIN_C
void __oclsim_refuse(const char *what);
__OCLSIM_END_C
