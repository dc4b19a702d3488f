#include <stddef.h>
#include <stdint.h>

// oclsim_dispatch_table fills the table that the loader calls through, and returns its address.
uintptr_t oclsim_dispatch_table(void);

// oclsim_refuse_all_calls fills the table with functions that fail, and call oclsim_report_fork.
void oclsim_refuse_all_calls(void);

// oclsim_handle_fork_and_exit installs the handlers for both. A forked child that tries to use the library
// creates the file named marker, or else complains on standard error.
void oclsim_handle_fork_and_exit(const char *marker);
void oclsim_report_fork(void);
int oclsim_is_forked(void);

// oclsim_move_signal_handlers has the host's handlers run on the alternate signal stack, on threads
// that have one. They would overrun a goroutine's stack.
void oclsim_move_signal_handlers(void);

// oclsim_invoke calls one of the host's callbacks. All of those take up to four words.
void oclsim_invoke(uintptr_t callback, uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d);

void oclsim_print(const void *text, size_t size);

// Between oclsim_hold_stop_signals and oclsim_release_stop_signals, a signal that would stop the
// host wakes oclsim_await_stop_signal instead. Releasing sends it again, to the host's own handler.
void oclsim_init_stop_signals(void);
void oclsim_hold_stop_signals(void);
void oclsim_await_stop_signal(void);
int oclsim_held_stop_signal(void);
void oclsim_release_stop_signals(void);
