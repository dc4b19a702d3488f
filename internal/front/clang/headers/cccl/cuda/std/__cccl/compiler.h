// This stands before CCCL's header of the same name. Programs and build tools must see __NVCC__, but
// CCCL would take it as leave to use nvcc's built-in functions, and it has its own ways for clang.
#pragma push_macro("__NVCC__")
#undef __NVCC__
#include_next <cuda/std/__cccl/compiler.h>
#pragma pop_macro("__NVCC__")
