#include <oclsim/base.h>

#undef assert
#ifdef NDEBUG
#define assert(...) ((void)0)
#else
__OCLSIM_BEGIN_C
void __assert_fail(const char *condition, const char *file, unsigned line, const char *function) __attribute__((noreturn));
__OCLSIM_END_C
#define assert(...) ((__VA_ARGS__) ? (void)0 : __assert_fail(#__VA_ARGS__, __FILE__, __LINE__, __func__))
#endif

#if !defined(__cplusplus) && !defined(static_assert)
#define static_assert _Static_assert
#endif
