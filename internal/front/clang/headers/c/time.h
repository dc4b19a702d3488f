#pragma once
#include <oclsim/base.h>

#define CLOCK_REALTIME 0
#define CLOCK_MONOTONIC 1

__OCLSIM_BEGIN_C
typedef long time_t;
typedef int clockid_t;
struct timespec {
  time_t tv_sec;
  long tv_nsec;
};

int clock_gettime(clockid_t clock, struct timespec *now);
time_t time(time_t *now);
__OCLSIM_END_C
