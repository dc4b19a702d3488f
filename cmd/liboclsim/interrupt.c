//go:build opencl

// The handler for the signals that stop a launch: see interrupt.go.

#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "driver.h"

// A host that handles one of the others means something else by it than to stop.
static const struct {
  int number, even_if_handled;
} stop_signals[] = {{SIGINT, 1}, {SIGTERM, 1}, {SIGHUP, 0}, {SIGQUIT, 0}, {SIGALRM, 0}, {SIGXCPU, 0}};

enum { COUNT = sizeof stop_signals / sizeof *stop_signals };

static struct sigaction host_actions[COUNT];
static atomic_int holder; // the process that holds the signals back, or 0
static atomic_int held;   // the first signal that came meanwhile, or 0
static sem_t arrived;

static void hold(int number);

static void restore_host_actions(void) {
  for (int i = 0; i < COUNT; i++) {
    struct sigaction current;
    sigaction(stop_signals[i].number, NULL, &current);
    if (current.sa_handler == hold) sigaction(stop_signals[i].number, &host_actions[i], NULL);
  }
}

static void pass_on(void) {
  int number = atomic_exchange(&held, 0);
  if (number != 0) kill(getpid(), number);
}

static void hold(int number) {
  int none = 0;
  atomic_compare_exchange_strong(&held, &none, number);
  if (holder == getpid()) {
    sem_post(&arrived);
    return;
  }
  // The launch has just ended, or this is a forked child, which has none.
  restore_host_actions();
  pass_on();
}

void oclsim_init_stop_signals(void) { sem_init(&arrived, 0, 0); }

void oclsim_hold_stop_signals(void) {
  const struct sigaction holding = {.sa_handler = hold, .sa_flags = SA_ONSTACK | SA_RESTART};
  holder = getpid();
  for (int i = 0; i < COUNT; i++) {
    struct sigaction action;
    sigaction(stop_signals[i].number, NULL, &action);
    if (action.sa_handler == SIG_IGN || action.sa_handler == hold) continue;
    if (action.sa_handler != SIG_DFL && !stop_signals[i].even_if_handled) continue;
    action.sa_flags |= SA_ONSTACK;
    host_actions[i] = action;
    sigaction(stop_signals[i].number, &holding, NULL);
  }
}

void oclsim_await_stop_signal(void) {
  while (sem_wait(&arrived) != 0) continue;
}

int oclsim_held_stop_signal(void) { return held; }

void oclsim_release_stop_signals(void) {
  restore_host_actions();
  holder = 0;
  pass_on();
}
