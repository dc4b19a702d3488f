// Clang has this header only with LLVM's OpenMP runtime. Without that, the calls go to GCC's.
#pragma once

#if __has_include_next(<omp.h>)
#include_next <omp.h>
#else
typedef struct { int __state; } omp_lock_t;
extern "C" {
void omp_set_num_threads(int), omp_set_dynamic(int), omp_set_nested(int);
int omp_get_num_threads(), omp_get_max_threads(), omp_get_thread_num(), omp_get_num_procs(), omp_get_thread_limit();
int omp_in_parallel(), omp_get_dynamic(), omp_get_nested(), omp_get_level();
double omp_get_wtime(), omp_get_wtick();
void omp_init_lock(omp_lock_t *), omp_destroy_lock(omp_lock_t *), omp_set_lock(omp_lock_t *), omp_unset_lock(omp_lock_t *);
int omp_test_lock(omp_lock_t *);
}
#endif
