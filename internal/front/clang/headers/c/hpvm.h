#pragma once
#define __OCLSIM_NAMESPACE hpvm
#define __OCLSIM_CALL(name) __hpvm__##name
#define __OCLSIM_MEMORY(verb) llvm_hpvm_##verb##_mem
#include <oclsim/graph.h>
