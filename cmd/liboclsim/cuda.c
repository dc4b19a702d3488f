//go:build opencl

// The symbols of CUDA's and HIP's runtime. Each call hands Go the addresses of its parameters and
// the host's stack.

#define _GNU_SOURCE
#include <cuda_runtime_api.h>
#include <dlfcn.h>
#include <hip/hip_runtime_api.h>
#include <oclsim/blas_lt.h>
#include <oclsim/hipblas_names.h>
#include <stdatomic.h>
#include <unwind.h>

#include "_cgo_export.h"

#define RETURN_ADDRESS ((uintptr_t)__builtin_return_address(0))

struct configuration {
  dim3 grid, block;
  size_t shared_mem;
  cudaStream_t stream;
};

// A launch's arguments are evaluated after its configuration is pushed, and may launch too. This is
// small, since a library that is opened late has little room for each thread.
enum { MAX_CONFIGURATIONS = 4 };

static _Thread_local struct {
  uint64_t id;
  int flags; // IN_CALLBACK, and FROM_STUB or FROM_DRIVER for the next call alone
  unsigned configured;
  struct configuration configurations[MAX_CONFIGURATIONS];
} thread;

struct walk {
  struct call_stack *stack;
  uintptr_t innermost;
  int reached;
};

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *context, void *data) {
  struct walk *walk = data;
  int was_interrupted;
  uintptr_t address = _Unwind_GetIPInfo(context, &was_interrupted);
  address += was_interrupted; // so that it is past the start of its instruction, as a return address is
  if (walk->reached) walk->stack->frames[walk->stack->depth++] = address;
  walk->reached |= address == walk->innermost;
  return walk->stack->depth < MAX_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void oclsim_walk_stack(struct call_stack *stack, uintptr_t innermost) {
  struct walk walk = {stack, innermost, 0};
  stack->depth = 1;
  stack->frames[0] = innermost;
  _Unwind_Backtrace(visit_frame, &walk);
}

static int enter(int index, int flags, void **args, const char *refused, uintptr_t caller) {
  static _Atomic uint64_t threads;
  if (oclsim_is_forked()) {
    oclsim_report_fork();
    return cudaErrorInitializationError;
  }
  if (thread.id == 0) thread.id = ++threads;
  struct cuda_call call;
  call.index = index;
  call.flags = flags | thread.flags;
  call.thread = thread.id;
  call.args = args;
  call.refused = refused;
  call.stack.depth = 0;
  thread.flags &= ~(FROM_STUB | FROM_DRIVER);
  if (caller != 0) oclsim_walk_stack(&call.stack, caller);
  return oclsimCallCUDA(&call);
}

#define CANNOT_FAIL 0
#define MAY_FAIL RETURN_ADDRESS
#define CALL(Status, symbol, index, flags, caller, parameters, ...) \
  Status symbol parameters { return (Status)enter(index, flags, (void *[]){__VA_ARGS__}, NULL, caller); }
#define SIZES(name, parameters, test) \
  static inline void check_##name parameters { _Static_assert(test, "the method " #name " takes other sizes"); }
#include "cudaentries.h"

int oclsimRefuse(const char *name) { return enter(0, AS_CUDA, NULL, name, RETURN_ADDRESS); }

void oclsimEnterDriver(void) { thread.flags |= FROM_DRIVER; }

static const char *describe(int error, int flags, int as_name) {
  return oclsim_is_forked() ? "the runtime cannot be used after a fork" : oclsimDescribeError(error, flags, as_name);
}

const char *cudaGetErrorName(cudaError_t error) { return describe(error, AS_CUDA, 1); }
const char *cudaGetErrorString(cudaError_t error) { return describe(error, AS_CUDA, 0); }
const char *hipGetErrorName(hipError_t error) { return describe(error, AS_HIP, 1); }
const char *hipGetErrorString(hipError_t error) { return describe(error, AS_HIP, 0); }

void oclsim_invoke_host_function(uintptr_t function, uintptr_t a, uintptr_t b, uintptr_t c) {
  int flags = thread.flags;
  thread.flags = IN_CALLBACK;
  oclsim_invoke(function, a, b, c, 0);
  thread.flags = flags;
}

// What follows is called by the code that clang adds to a program.

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_mem, cudaStream_t stream) {
  // An exception in an argument leaves a configuration behind, so the oldest is overwritten.
  thread.configurations[thread.configured++ % MAX_CONFIGURATIONS] = (struct configuration){grid, block, shared_mem, stream};
  return 0;
}

unsigned __cudaPushCallConfiguration_ptsz(dim3 grid, dim3 block, size_t shared_mem, cudaStream_t stream) {
  return __cudaPushCallConfiguration(grid, block, shared_mem, stream == NULL ? cudaStreamPerThread : stream);
}

unsigned __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared_mem, cudaStream_t *stream) {
  struct configuration popped = {0}; // which no launch is allowed, for a kernel that is called as a function
  if (thread.configured > 0) popped = thread.configurations[--thread.configured % MAX_CONFIGURATIONS];
  *grid = popped.grid;
  *block = popped.block;
  *shared_mem = popped.shared_mem;
  *stream = popped.stream;
  thread.flags |= FROM_STUB;
  return 0;
}

struct wrapper {
  int magic, version;
  const void *code;
};

// A unit's handle is one more than its index, and 0 in a forked child.
uintptr_t __cudaRegisterFatBinary(const struct wrapper *wrapper) {
  Dl_info owner = {0};
  dladdr(wrapper, &owner);
  return oclsim_is_forked() ? 0 : oclsimRegisterUnit((uintptr_t)wrapper->code, (uintptr_t)owner.dli_fbase) + 1;
}

void __cudaRegisterFatBinaryEnd(uintptr_t unit) {}

void __cudaUnregisterFatBinary(uintptr_t unit) {
  if (!oclsim_is_forked()) oclsimUnregisterUnit(unit - 1);
}

// Both of these have further parameters, which say nothing that the device code does not.
void __cudaRegisterFunction(uintptr_t unit, const void *stub, const char *device_function, const char *name) {
  if (!oclsim_is_forked()) oclsimRegisterKernel(unit - 1, (uintptr_t)stub, (uintptr_t)name);
}

void __cudaRegisterVar(uintptr_t unit, void *shadow, const char *device_address, const char *name, int is_extern, size_t size) {
  if (!oclsim_is_forked()) oclsimRegisterVariable(unit - 1, (uintptr_t)shadow, (uintptr_t)name, size);
}

#define ALIAS(symbol, target) __asm__(".globl " #symbol "\n.set " #symbol ", " #target);
ALIAS(__hipPushCallConfiguration, __cudaPushCallConfiguration)
ALIAS(__hipPushCallConfiguration_ptsz, __cudaPushCallConfiguration_ptsz)
ALIAS(__hipPopCallConfiguration, __cudaPopCallConfiguration)
ALIAS(__hipRegisterFatBinary, __cudaRegisterFatBinary)
ALIAS(__hipUnregisterFatBinary, __cudaUnregisterFatBinary)
ALIAS(__hipRegisterFunction, __cudaRegisterFunction)
ALIAS(__hipRegisterVar, __cudaRegisterVar)
