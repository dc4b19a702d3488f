#pragma once
#include <oclsim/base.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647

__OCLSIM_BEGIN_C
void *malloc(size_t size);
void *calloc(size_t count, size_t size);
void *realloc(void *block, size_t size);
void free(void *block);
void exit(int status) __attribute__((noreturn));
void abort(void) __attribute__((noreturn));
int atoi(const char *text);
long atol(const char *text);
long strtol(const char *text, char **end, int base);
int abs(int x);
long labs(long x);
long long llabs(long long x);

double atof(const char *text);
double strtod(const char *text, char **end);
int posix_memalign(void **block, size_t alignment, size_t size);
void qsort(void *base, size_t count, size_t size, int (*compare)(const void *, const void *));
int rand(void);
void srand(unsigned seed);
char *getenv(const char *name);
int system(const char *command);
__OCLSIM_END_C
