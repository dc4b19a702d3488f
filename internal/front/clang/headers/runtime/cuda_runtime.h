// The runtime API, with its C++ overloads.
#pragma once

// Programs test for this to know that the runtime is there.
#define __CUDA_RUNTIME_H__

#include "channel_descriptor.h"
#include "cuda_runtime_api.h"
#include "driver_functions.h"
#include "library_types.h"
#include "vector_functions.h"

#ifdef __cplusplus
#include "oclsim/overloads.h"
#endif
