//go:build opencl

// What the installable client driver interface (cl_khr_icd) needs of C: the dispatch table, and the
// few symbols by which a loader finds it.

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_icd.h>
#include <string.h>

#include "_cgo_export.h"

_Static_assert(sizeof(size_t) == 8 && sizeof(void *) == 8, "the runtime takes size_t and pointers to have 64 bits");

typedef void (*function)(void);

static union {
  cl_icd_dispatch named;
  function all[sizeof(cl_icd_dispatch) / sizeof(function)];
} table;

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

static void fill_table(function entry) {
  for (size_t i = 0; i < sizeof table.all / sizeof *table.all; i++) table.all[i] = entry;
}

#define SET(name, target) table.named.name = (__typeof__(table.named.name))(function)target;

uintptr_t oclsim_dispatch_table(void) {
  fill_table((function)unsupported);
  // The call inside sizeof is never made. It has the compiler check the number of parameters.
#define ENTRY(name, target, zeros) (void)sizeof((table.named.name zeros, 0)); SET(name, target)
#define CREATES(name, parameters, status)
#include "entries.h"
#undef ENTRY
#undef CREATES
  table.named.clGetExtensionFunctionAddress = extension;
  table.named.clGetExtensionFunctionAddressForPlatform = extension_for_platform;
  return (uintptr_t)&table;
}

static cl_int refuse(void) {
  oclsim_report_fork();
  return CL_OUT_OF_RESOURCES;
}

static void *refuse_to_create(cl_int *status) {
  cl_int error = refuse();
  if (status != NULL) *status = error;
  return NULL;
}

#define ENTRY(name, target, zeros)
#define CREATES(name, parameters, status) static void *refuse_##name parameters { return refuse_to_create(status); }
#include "entries.h"
#undef CREATES

void oclsim_refuse_all_calls(void) {
  fill_table((function)refuse);
#define CREATES(name, parameters, status) SET(name, refuse_##name)
#include "entries.h"
  table.named.clGetExtensionFunctionAddress = extension;
  SET(clGetExtensionFunctionAddressForPlatform, refuse_clSVMAlloc) // which just returns NULL
}
