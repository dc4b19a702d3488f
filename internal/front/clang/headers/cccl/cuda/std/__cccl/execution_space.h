// This stands before CCCL's header of the same name. CCCL marks some deduction guides __host__, which
// clang 22 refuses. A declaration with no mark is the host's anyway.
#include_next <cuda/std/__cccl/execution_space.h>
#undef _CCCL_HOST
#define _CCCL_HOST
