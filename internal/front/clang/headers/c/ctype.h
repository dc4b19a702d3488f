#pragma once
#include <oclsim/base.h>

__OCLSIM_BEGIN_C
int isalnum(int c), isalpha(int c), isascii(int c), isblank(int c), iscntrl(int c), isdigit(int c), isgraph(int c);
int islower(int c), isprint(int c), ispunct(int c), isspace(int c), isupper(int c), isxdigit(int c);
int tolower(int c), toupper(int c);
__OCLSIM_END_C
