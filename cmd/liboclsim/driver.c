//go:build opencl

// What the installable client driver interface (cl_khr_icd) needs of C: the dispatch table, and the
// few symbols by which a loader finds it.

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_icd.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "_cgo_export.h"

_Static_assert(sizeof(size_t) == 8 && sizeof(void *) == 8, "the runtime takes size_t and pointers to have 64 bits");

typedef void (*function)(void);

static union {
  cl_icd_dispatch named;
  function all[sizeof(cl_icd_dispatch) / sizeof(function)];
} table;

static int forked;

CL_API_ENTRY cl_int CL_API_CALL clIcdGetPlatformIDsKHR(cl_uint room, cl_platform_id *platforms, cl_uint *count) {
  return oclsimGetPlatformIDs(room, platforms, count);
}

CL_API_ENTRY cl_int CL_API_CALL clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t room, void *value, size_t *needed) {
  return oclsimGetPlatformInfo((uintptr_t)platform, name, room, (uintptr_t)value, needed);
}

// The loader has functions of the same names as those above, and the dynamic linker would take
// them for ours, so this file never refers to its own.
static void *CL_API_CALL extension(const char *name) {
  if (name == NULL) return NULL;
  if (strcmp(name, "clIcdGetPlatformIDsKHR") == 0) return (void *)oclsimGetPlatformIDs;
  if (strcmp(name, "clGetPlatformInfo") == 0) return (void *)oclsimGetPlatformInfo;
  if (strcmp(name, "clGetKernelSubGroupInfoKHR") == 0) return (void *)oclsimGetKernelSubGroupInfo;
  return NULL;
}

static void *CL_API_CALL extension_for_platform(cl_platform_id platform, const char *name) {
  int valid = platform != NULL && oclsimGetPlatformInfo((uintptr_t)platform, CL_PLATFORM_NAME, 0, 0, NULL) == CL_SUCCESS;
  return valid ? extension(name) : NULL;
}

CL_API_ENTRY void *CL_API_CALL clGetExtensionFunctionAddress(const char *name) { return extension(name); }

// The entries that are left belong to extensions that the device lacks, and all return a status.
static cl_int unsupported(void) { return CL_INVALID_OPERATION; }

static void after_fork(void) { forked = 1; }

static void at_exit(void) {
  if (!forked) oclsimAtExit(); // Go's threads do not survive a fork
}

uintptr_t oclsim_start(void) {
  for (size_t i = 0; i < sizeof table.all / sizeof *table.all; i++) table.all[i] = (function)unsupported;
  // The call inside sizeof is never made. It has the compiler check the number of parameters.
#define ENTRY(name, target, zeros) \
  (void)sizeof((table.named.name zeros, 0)); \
  table.named.name = (__typeof__(table.named.name))(function)target;
#include "entries.h"
  table.named.clGetExtensionFunctionAddress = extension;
  table.named.clGetExtensionFunctionAddressForPlatform = extension_for_platform;
  pthread_atfork(NULL, NULL, after_fork);
  atexit(at_exit);
  return (uintptr_t)&table;
}

void oclsim_invoke(uintptr_t callback, uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d) {
  ((void(CL_CALLBACK *)(uintptr_t, uintptr_t, uintptr_t, uintptr_t))callback)(a, b, c, d);
}

void oclsim_print(const void *text, size_t size) {
  fwrite(text, 1, size, stdout);
  fflush(stdout);
}
