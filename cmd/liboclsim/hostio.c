//go:build opencl

// The operating system does not fault on a protected page: it fails the call. So for a program that
// is linked with this library, the C library's usual ways to read and write a buffer go through
// here, and count as the host's accesses.

#define _GNU_SOURCE
#undef _FORTIFY_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <sys/uio.h>
#include <unistd.h>

#include "cuda.h"

enum { READS_BUFFER, WRITES_BUFFER };

// A function returns how many units it has transferred, or a negative number.
#define TRANSFER(Result, name, parameters, arguments, size, unit, direction)                           \
  Result name parameters {                                                                             \
    static Result(*next) parameters;                                                                   \
    if (next == NULL) next = dlsym(RTLD_NEXT, #name);                                                  \
    if (!oclsim_before_system_call(buffer, size, direction)) return next arguments;                    \
    Result done = next arguments;                                                                      \
    uintptr_t caller = (uintptr_t)__builtin_return_address(0);                                         \
    oclsim_after_system_call(buffer, size, direction, done > 0 ? done * unit : 0, caller);             \
    return done;                                                                                       \
  }

TRANSFER(ssize_t, read, (int file, void *buffer, size_t size), (file, buffer, size), size, 1, WRITES_BUFFER)
TRANSFER(ssize_t, write, (int file, const void *buffer, size_t size), (file, buffer, size), size, 1, READS_BUFFER)
TRANSFER(ssize_t, pread, (int file, void *buffer, size_t size, off_t at), (file, buffer, size, at), size, 1, WRITES_BUFFER)
TRANSFER(ssize_t, pread64, (int file, void *buffer, size_t size, off64_t at), (file, buffer, size, at), size, 1, WRITES_BUFFER)
TRANSFER(ssize_t, pwrite, (int file, const void *buffer, size_t size, off_t at), (file, buffer, size, at), size, 1, READS_BUFFER)
TRANSFER(ssize_t, pwrite64, (int file, const void *buffer, size_t size, off64_t at), (file, buffer, size, at), size, 1, READS_BUFFER)
TRANSFER(size_t, fread, (void *buffer, size_t unit, size_t count, FILE *file), (buffer, unit, count, file), unit * count, unit, WRITES_BUFFER)
TRANSFER(size_t, fwrite, (const void *buffer, size_t unit, size_t count, FILE *file), (buffer, unit, count, file), unit * count, unit,
         READS_BUFFER)

// C++'s file streams write a large buffer with this.
ssize_t writev(int file, const struct iovec *parts, int count) {
  static ssize_t (*next)(int, const struct iovec *, int);
  if (next == NULL) next = dlsym(RTLD_NEXT, "writev");
  int was_protected = 0;
  for (int i = 0; i < count; i++) was_protected |= oclsim_before_system_call(parts[i].iov_base, parts[i].iov_len, READS_BUFFER);
  ssize_t done = next(file, parts, count);
  if (!was_protected) return done;
  size_t left = done > 0 ? done : 0;
  for (int i = 0; i < count; i++) {
    size_t transferred = parts[i].iov_len < left ? parts[i].iov_len : left;
    left -= transferred;
    oclsim_after_system_call(parts[i].iov_base, parts[i].iov_len, READS_BUFFER, transferred, (uintptr_t)__builtin_return_address(0));
  }
  return done;
}
