#pragma once
#include <oclsim/base.h>
#include <time.h>

struct timeval {
  time_t tv_sec;
  long tv_usec;
};

__OCLSIM_BEGIN_C
int gettimeofday(struct timeval *now, void *zone);
__OCLSIM_END_C
