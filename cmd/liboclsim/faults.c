//go:build opencl

// The handler of the host's faults, for package monitor.
//
// A table has the protection that each page should have. When the host faults on one, the access is
// logged, the page is opened, and the processor traps after that one instruction to close it again.
// That is slow, so past a budget the page stays open until the log is collected. Go cannot run in a
// signal handler, and may itself fault here, so none of this waits for it.
//
// Any other fault, and an abort, is a crash. The host then waits while Go reports what it can.

#define _GNU_SOURCE
#include <errno.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

#include "cuda.h"
#include "driver.h"

enum {
  LEAF_SHIFT = 30, ADDRESS_BITS = 48,
  // Instructions are stepped so many times between collections, and fewer once the program has had its share.
  STEP_BUDGET = 4096, STEP_SHARE = 200000, LOW_STEP_BUDGET = 16,
  MAX_STEPPED_PAGES = 4, // that one instruction touches
  CRASH_SECONDS = 5,
};

static uintptr_t page_size;
static _Atomic(_Atomic char *) leaves[1 << (ADDRESS_BITS - LEAF_SHIFT)];

static uintptr_t page_of(uintptr_t address) { return address & ~(page_size - 1); }

// slot_of returns a page's place in the table, or NULL if it has none.
static _Atomic char *slot_of(uintptr_t page) {
  _Atomic char *leaf = page >> ADDRESS_BITS ? NULL : leaves[page >> LEAF_SHIFT];
  return leaf ? &leaf[page % (1 << LEAF_SHIFT) / page_size] : NULL;
}

static int protection_of(uintptr_t page) {
  _Atomic char *slot = slot_of(page);
  return slot ? *slot : UNMONITORED;
}

static int forbids(int protection, int writes) { return protection == CLOSED || (protection == READ_ONLY && writes); }

static int apply(uintptr_t start, uintptr_t end, int protection) {
  int allowed = protection == CLOSED ? PROT_NONE : protection == READ_ONLY ? PROT_READ : PROT_READ | PROT_WRITE;
  return mprotect((void *)start, end - start, allowed);
}

// restore protects a page that was opened. Go may change the table meanwhile, and then has the last word.
static void restore(uintptr_t page) {
  for (int applied = OPEN, wanted; (wanted = protection_of(page)) != applied; applied = wanted) {
    if (wanted == UNMONITORED && applied == OPEN) return;
    apply(page, page + page_size, wanted);
  }
}

// What the machine's context says. Only x86-64 lets a program step itself.

#if defined(__x86_64__)
static uintptr_t instruction_of(const ucontext_t *context) { return context->uc_mcontext.gregs[REG_RIP]; }
static uintptr_t stack_pointer_of(const ucontext_t *context) { return context->uc_mcontext.gregs[REG_RSP]; }
static int is_write(const ucontext_t *context, int protection) { return (context->uc_mcontext.gregs[REG_ERR] & 2) != 0; }

static int set_stepping(ucontext_t *context, int on) {
  const greg_t trap_flag = 0x100;
  greg_t *flags = &context->uc_mcontext.gregs[REG_EFL];
  *flags = on ? *flags | trap_flag : *flags & ~trap_flag;
  return 1;
}

static void list_registers(const ucontext_t *context, uintptr_t *values) {
  for (int i = REG_R8; i <= REG_RSP; i++) values[i - REG_R8] = context->uc_mcontext.gregs[i];
}
#elif defined(__aarch64__)
static uintptr_t instruction_of(const ucontext_t *context) { return context->uc_mcontext.pc; }
static uintptr_t stack_pointer_of(const ucontext_t *context) { return context->uc_mcontext.sp; }

// The fault's syndrome is among the records that follow the registers. Older emulators leave it out.
static int is_write(const ucontext_t *context, int protection) {
  const uint64_t write_not_read = 1 << 6;
  if (protection == READ_ONLY) return 1;
  const struct _aarch64_ctx *record = (const void *)context->uc_mcontext.__reserved;
  while (record->magic != 0 && record->magic != ESR_MAGIC) record = (const void *)((const char *)record + record->size);
  return record->magic == ESR_MAGIC && (((const struct esr_context *)record)->esr & write_not_read);
}

static int set_stepping(ucontext_t *context, int on) { return 0; }
static void list_registers(const ucontext_t *context, uintptr_t *values) {}
#else
#error "the driver is for x86-64 and arm64"
#endif

// The linker defines these around the library's own code, and so around Go's.
extern const char __ehdr_start[] __attribute__((visibility("hidden"))), __etext[] __attribute__((visibility("hidden")));

static int is_ours(uintptr_t instruction) { return instruction >= (uintptr_t)__ehdr_start && instruction < (uintptr_t)__etext; }

// The log. One of the two is being filled, and Go has the other.

static atomic_flag log_lock = ATOMIC_FLAG_INIT;
static struct access_log logs[2], *filling = logs;
static uintptr_t stack_positions[MAX_STACKS]; // with its first frame, this tells a stack from the others
static long steps, steps_ever;
volatile int oclsim_has_accesses;

static void lock_log(void) {
  while (atomic_flag_test_and_set(&log_lock)) continue;
}

static void unlock_log(void) { atomic_flag_clear(&log_lock); }

static int stack_index(uintptr_t innermost, uintptr_t position) {
  for (int i = filling->stack_count - 1; i >= 0; i--) {
    if (filling->stacks[i].frames[0] == innermost && stack_positions[i] == position) return i;
  }
  if (filling->stack_count == MAX_STACKS) return NO_STACK;
  stack_positions[filling->stack_count] = position;
  oclsim_walk_stack(&filling->stacks[filling->stack_count], innermost);
  return filling->stack_count++;
}

// log_access reports whether the access is worth stepping over. Its innermost frame is 0 if it is our own.
static int log_access(struct host_access access, uintptr_t innermost, uintptr_t position, int can_step) {
  if (oclsim_is_forked()) return 0;
  lock_log();
  int has_room = filling->count < MAX_ACCESSES;
  int step = can_step && has_room && steps < (steps_ever < STEP_SHARE ? STEP_BUDGET : LOW_STEP_BUDGET);
  steps += step;
  steps_ever += step;
  if (has_room) {
    access.stack = innermost ? stack_index(innermost, position) : NO_STACK;
    access.left_open = !step;
    filling->accesses[filling->count++] = access;
    oclsim_has_accesses = 1;
  }
  unlock_log();
  return step;
}

const struct access_log *oclsim_collect_accesses(void) {
  lock_log();
  struct access_log *full = filling;
  filling = full == logs ? logs + 1 : logs;
  filling->count = filling->stack_count = 0;
  steps = 0;
  oclsim_has_accesses = 0;
  unlock_log();
  for (int i = 0; i < full->count; i++) {
    if (full->accesses[i].left_open) restore(page_of(full->accesses[i].address));
  }
  return full;
}

// Crashes.

static sem_t crash_begun, crash_ended;
static struct crash crash;

static void report_crash(const siginfo_t *info, const ucontext_t *context) {
  static atomic_flag reported = ATOMIC_FLAG_INIT;
  if (oclsim_is_forked() || atomic_flag_test_and_set(&reported)) return;
  if (info->si_signo == SIGSEGV && info->si_code > 0) {
    crash.suspects[0] = (uintptr_t)info->si_addr;
    if (info->si_code == SI_KERNEL) list_registers(context, crash.suspects); // an address past 47 bits is not given
    oclsim_walk_stack(&crash.stack, instruction_of(context) + 1);
  }
  struct timespec deadline;
  clock_gettime(CLOCK_REALTIME, &deadline);
  deadline.tv_sec += CRASH_SECONDS;
  sem_post(&crash_begun);
  while (sem_timedwait(&crash_ended, &deadline) != 0 && errno == EINTR) continue;
}

const struct crash *oclsim_await_crash(void) {
  while (sem_wait(&crash_begun) != 0) continue;
  return &crash;
}

void oclsim_end_crash(void) { sem_post(&crash_ended); }

// The handlers.

static struct sigaction go_fault_action, earlier_actions[NSIG];

static _Thread_local struct {
  uintptr_t pages[MAX_STEPPED_PAGES];
  int count;
  int is_passing_on;
} stepping __attribute__((tls_model("initial-exec")));

static void act(const struct sigaction *action, int number, siginfo_t *info, void *context) {
  if (action->sa_handler == SIG_DFL) {
    signal(number, SIG_DFL);
    raise(number);
  } else if (action->sa_flags & SA_SIGINFO) {
    action->sa_sigaction(number, info, context);
  } else if (action->sa_handler != SIG_IGN) {
    action->sa_handler(number);
  }
}

// pass_on gives a signal to the handler that ours displaced. If that had displaced ours, it may pass it back.
static void pass_on(int number, siginfo_t *info, void *context) {
  const struct sigaction by_default = {.sa_handler = SIG_DFL};
  const struct sigaction *action = stepping.is_passing_on ? &by_default : &earlier_actions[number];
  stepping.is_passing_on = 1;
  act(action, number, info, context);
  stepping.is_passing_on = 0;
}

// let_through reports whether a fault is on a monitored page, and the instruction may now go on.
static int let_through(uintptr_t address, ucontext_t *context) {
  uintptr_t page = page_of(address), instruction = instruction_of(context);
  int protection = protection_of(page);
  if (protection == UNMONITORED || page_of(instruction) == page) return 0;
  struct host_access access = {.address = address, .size = 1, .writes = is_write(context, protection)};
  if (apply(page, page + page_size, OPEN) != 0) return 0;
  int is_hosts = !is_ours(instruction);
  int can_step = is_hosts && stepping.count < MAX_STEPPED_PAGES && !sigismember(&context->uc_sigmask, SIGTRAP);
  if (log_access(access, is_hosts ? instruction + 1 : 0, stack_pointer_of(context), can_step) && set_stepping(context, 1)) {
    stepping.pages[stepping.count++] = page;
  }
  return 1;
}

static void on_fault(int number, siginfo_t *info, void *context) {
  int saved_errno = errno;
  int handled = info->si_code == SEGV_ACCERR && let_through((uintptr_t)info->si_addr, context);
  errno = saved_errno;
  if (handled) return;
  if (is_ours(instruction_of(context))) {
    act(&go_fault_action, number, info, context);
    return;
  }
  report_crash(info, context);
  pass_on(number, info, context);
}

static void on_trap(int number, siginfo_t *info, void *context) {
  if (stepping.count == 0) {
    pass_on(number, info, context);
    return;
  }
  int saved_errno = errno;
  while (stepping.count > 0) restore(stepping.pages[--stepping.count]);
  set_stepping(context, 0);
  errno = saved_errno;
}

static void on_abort(int number, siginfo_t *info, void *context) {
  report_crash(info, context);
  pass_on(number, info, context);
}

static void install(int number, void (*handler)(int, siginfo_t *, void *)) {
  struct sigaction ours = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART}, earlier;
  sigfillset(&ours.sa_mask);
  sigaction(number, NULL, &earlier);
  if (earlier.sa_sigaction == handler) return;
  earlier_actions[number] = earlier;
  sigaction(number, &ours, NULL);
}

void oclsim_handle_faults(void) {
  page_size = sysconf(_SC_PAGESIZE);
  sem_init(&crash_begun, 0, 0);
  sem_init(&crash_ended, 0, 0);
  sigaction(SIGSEGV, NULL, &go_fault_action);
  install(SIGSEGV, on_fault);
  install(SIGABRT, on_abort);
}

void oclsim_protect(uintptr_t start, uintptr_t end, int protection) {
  if (forbids(protection, 1)) { // the host may have put handlers of its own in front
    install(SIGSEGV, on_fault);
    install(SIGTRAP, on_trap);
  }
  for (uintptr_t page = start; page < end; page += page_size) {
    if (slot_of(page) == NULL) {
      void *leaf = mmap(NULL, (1 << LEAF_SHIFT) / page_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
      if (leaf == MAP_FAILED || page >> ADDRESS_BITS) return;
      leaves[page >> LEAF_SHIFT] = leaf;
    }
    atomic_store_explicit(slot_of(page), protection, memory_order_relaxed);
  }
  apply(start, end, protection);
}

int oclsim_before_system_call(const void *buffer, size_t size, int writes) {
  uintptr_t first = 0, end = 0;
  if (page_size == 0 || size >> ADDRESS_BITS) return 0;
  for (uintptr_t page = page_of((uintptr_t)buffer); page < (uintptr_t)buffer + size; page += page_size) {
    if (!forbids(protection_of(page), writes)) continue;
    if (first == 0) first = page;
    end = page + page_size;
  }
  return end != 0 && apply(first, end, OPEN) == 0;
}

void oclsim_after_system_call(const void *buffer, size_t size, int writes, size_t transferred, uintptr_t caller) {
  int saved_errno = errno;
  uintptr_t start = (uintptr_t)buffer;
  if (transferred > 0) log_access((struct host_access){.address = start, .size = transferred, .writes = writes}, caller, (uintptr_t)&start, 0);
  for (uintptr_t page = page_of(start); page < start + size; page += page_size) restore(page);
  errno = saved_errno;
}
