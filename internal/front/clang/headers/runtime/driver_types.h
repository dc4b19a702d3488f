// The types of the runtime API, with the values that its manual gives.
#pragma once

// Programs test for this to know that the runtime is there.
#define __DRIVER_TYPES_H__

#include <limits.h>

#include "oclsim/device_types.h"
#include "oclsim/errors.h"
#include "oclsim/graph_types.h"
#include "oclsim/interop_types.h"
#include "oclsim/memory_types.h"
#include "oclsim/stream_types.h"
#include "texture_types.h"
