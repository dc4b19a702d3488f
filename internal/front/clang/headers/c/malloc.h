#pragma once
#include <stdlib.h>

__OCLSIM_BEGIN_C
void *memalign(size_t alignment, size_t size);
__OCLSIM_END_C
