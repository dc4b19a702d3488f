#pragma once
#include <oclsim/base.h>

typedef __PTRDIFF_TYPE__ ssize_t;
typedef long off_t;
