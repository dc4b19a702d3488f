//go:build opencl

// What the Python shim for Triton calls.

#include <stdlib.h>

#include "_cgo_export.h"

// oclsim_call_triton returns the reply to a request, or null in a forked child.
char *oclsim_call_triton(char *operation, char *request) {
  if (oclsim_is_forked()) {
    oclsim_report_fork();
    return NULL;
  }
  return oclsimServeTriton(operation, request);
}

void oclsim_free_reply(char *reply) { free(reply); }
