//go:build opencl

// What it takes for the Go runtime to live inside a host that knows nothing of it.

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "_cgo_export.h"

static int forked;
static const char *fork_marker;

// Go's threads do not survive a fork, and without them it would hang sooner or later.
static void after_fork(void) {
  forked = 1;
  oclsim_refuse_all_calls();
}

int oclsim_is_forked(void) { return forked; }

void oclsim_report_fork(void) {
  static int reported;
  if (reported) return;
  reported = 1;
  int marker = open(fork_marker, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  if (marker >= 0) {
    close(marker);
  } else {
    fputs("oclsim: OpenCL, CUDA, HIP and Triton cannot be used in a process that was forked after its parent had loaded them\n", stderr);
  }
}

static void at_exit(void) {
  stack_t stack;
  int in_signal_handler = sigaltstack(NULL, &stack) == 0 && (stack.ss_flags & SS_ONSTACK);
  if (!forked && !in_signal_handler) oclsimAtExit();
}

void oclsim_handle_fork_and_exit(const char *marker) {
  fork_marker = marker;
  pthread_atfork(NULL, NULL, after_fork);
  atexit(at_exit);
}

void oclsim_move_signal_handlers(void) {
  for (int number = 1; number < NSIG; number++) {
    struct sigaction action;
    if (sigaction(number, NULL, &action) != 0 || (action.sa_flags & SA_ONSTACK)) continue;
    if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) continue;
    action.sa_flags |= SA_ONSTACK;
    sigaction(number, &action, NULL);
  }
}

void oclsim_invoke(uintptr_t callback, uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d) {
  ((void (*)(uintptr_t, uintptr_t, uintptr_t, uintptr_t))callback)(a, b, c, d);
}

void oclsim_print(const void *text, size_t size) {
  fwrite(text, 1, size, stdout);
  fflush(stdout);
}
