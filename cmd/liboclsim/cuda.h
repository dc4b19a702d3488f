#include <stddef.h>
#include <stdint.h>

enum { MAX_FRAMES = 64 };

// A call_stack is return addresses, innermost first.
struct call_stack {
  int depth;
  uintptr_t frames[MAX_FRAMES];
};

// oclsim_walk_stack fills in the calls in progress, from the one that returns to an address outwards.
void oclsim_walk_stack(struct call_stack *stack, uintptr_t innermost);

enum { AS_CUDA = 0, AS_HIP = 1, PER_THREAD = 2, FROM_STUB = 4, IN_CALLBACK = 8, FROM_DRIVER = 16 };

// A cuda_call is a call of CUDA or HIP on its way to Go.
struct cuda_call {
  int index, flags;
  uint64_t thread;
  void **args;
  const char *refused; // the name of a call of another library
  struct call_stack stack;
};

// oclsim_invoke_host_function is oclsim_invoke for a function that must not call the runtime.
void oclsim_invoke_host_function(uintptr_t function, uintptr_t a, uintptr_t b, uintptr_t c);

// The rest is the handling of the host's faults: see faults.c.

// These are monitor.Protection.
enum { UNMONITORED, OPEN, READ_ONLY, CLOSED };
enum { MAX_ACCESSES = 8192, MAX_STACKS = 128, NO_STACK = -1, MAX_SUSPECTS = 16 };

struct host_access {
  uintptr_t address;
  size_t size;
  int stack; // an index into access_log.stacks, or NO_STACK if the host is not to blame
  char writes;
  char left_open; // its page has not been protected again
};

struct access_log {
  int count, stack_count;
  struct host_access accesses[MAX_ACCESSES];
  struct call_stack stacks[MAX_STACKS];
};

struct crash {
  struct call_stack stack;
  uintptr_t suspects[MAX_SUSPECTS]; // addresses that may be to blame, or 0
};

void oclsim_handle_faults(void);
void oclsim_protect(uintptr_t start, uintptr_t end, int protection);

// oclsim_collect_accesses returns the log so far, which is the caller's until the next call.
const struct access_log *oclsim_collect_accesses(void);
// oclsim_has_accesses spares that call while the log is empty.
extern volatile int oclsim_has_accesses;

// oclsim_before_system_call lets the operating system reach a buffer of the host's, and reports whether that
// was protected. If so, oclsim_after_system_call must follow, with the bytes that were transferred.
int oclsim_before_system_call(const void *buffer, size_t size, int writes);
void oclsim_after_system_call(const void *buffer, size_t size, int writes, size_t transferred, uintptr_t caller);

// oclsim_await_crash blocks until a signal is about to end the host, which waits for oclsim_end_crash.
const struct crash *oclsim_await_crash(void);
void oclsim_end_crash(void);
