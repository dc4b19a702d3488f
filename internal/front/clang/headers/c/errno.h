#pragma once
#include <oclsim/base.h>

#define EPERM 1
#define ENOENT 2
#define EINTR 4
#define EIO 5
#define E2BIG 7
#define EBADF 9
#define ENOMEM 12
#define EACCES 13
#define EEXIST 17
#define ENOTDIR 20
#define EISDIR 21
#define EINVAL 22
#define ENOSPC 28
#define ESPIPE 29
#define EDOM 33
#define ERANGE 34

__OCLSIM_BEGIN_C
int *__errno_location(void);
__OCLSIM_END_C
#define errno (*__errno_location())
