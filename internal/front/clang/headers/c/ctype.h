#pragma once
#include <oclsim/base.h>

__OCLSIM_BEGIN_C
int isalnum(int c), isalpha(int c), isdigit(int c), isspace(int c), tolower(int c), toupper(int c);
__OCLSIM_END_C
