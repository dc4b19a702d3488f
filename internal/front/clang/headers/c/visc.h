#pragma once
#define __OCLSIM_NAMESPACE visc
#define __OCLSIM_CALL(name) __visc__##name
#define __OCLSIM_MEMORY(verb) llvm_visc_##verb##_mem
#include <oclsim/graph.h>
