// How the header of a library that oclsim lacks declares its calls: by name alone, taking any
// arguments. A file that uses them compiles, and each is refused by name when it is made.
#pragma once
#pragma GCC system_header

#include <oclsim/refuse.h>

#if defined(__cplusplus) || __STDC_VERSION__ > 201710L
#define __OCLSIM_ANY_ARGUMENTS (...)
#else
#define __OCLSIM_ANY_ARGUMENTS ()
#endif
#define __OCLSIM_LACKS(Status, status, name) __OCLSIM_REFUSED(Status, status, name, __OCLSIM_ANY_ARGUMENTS)
// __OCLSIM_HANDLE declares a type that a program only passes on.
#define __OCLSIM_HANDLE(name) typedef struct __oclsim_##name *name;
