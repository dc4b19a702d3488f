// HPVM's calls, under the names that __OCLSIM_CALL and __OCLSIM_MEMORY give them.
#include <oclsim/base.h>

#ifndef DEVICE
#define DEVICE GPU_TARGET
#endif

#ifdef __cplusplus
namespace __OCLSIM_NAMESPACE {
enum Target { None, CPU_TARGET, GPU_TARGET };
}
#elif !defined(__OCLSIM_TARGET)
#define __OCLSIM_TARGET
enum Target { None, CPU_TARGET, GPU_TARGET };
#endif

__OCLSIM_BEGIN_C
// The host
void __OCLSIM_CALL(init)(void);
void __OCLSIM_CALL(cleanup)(void);
void *__OCLSIM_CALL(launch)(unsigned stream, ...);
void __OCLSIM_CALL(wait)(void *graph);
void __OCLSIM_CALL(push)(void *graph, void *args);
void *__OCLSIM_CALL(pop)(void *graph);
void __OCLSIM_CALL(trackMemory)(void *buffer, size_t bytes);
void __OCLSIM_CALL(requestMemory)(void *buffer, size_t bytes);
void __OCLSIM_CALL(untrackMemory)(void *buffer);
void __OCLSIM_MEMORY(track)(void *buffer, size_t bytes);
void *__OCLSIM_MEMORY(request)(void *buffer, size_t bytes);
void __OCLSIM_MEMORY(untrack)(void *buffer);

// Any node
void __OCLSIM_CALL(hint)(unsigned target);
void __OCLSIM_CALL(attributes)(unsigned inputs, ...);

// Internal nodes
void *__OCLSIM_CALL(createNodeND)(unsigned dims, ...);
void __OCLSIM_CALL(bindIn)(void *child, unsigned mine, unsigned its, unsigned stream);
void __OCLSIM_CALL(bindOut)(void *child, unsigned its, unsigned mine, unsigned stream);
void *__OCLSIM_CALL(edge)(void *from, void *to, unsigned all, unsigned out, unsigned in, unsigned stream);

// Leaves
void *__OCLSIM_CALL(getNode)(void);
void *__OCLSIM_CALL(getParentNode)(void *node);
long __OCLSIM_CALL(getNodeInstanceID_x)(void *node);
long __OCLSIM_CALL(getNodeInstanceID_y)(void *node);
long __OCLSIM_CALL(getNodeInstanceID_z)(void *node);
long __OCLSIM_CALL(getNumNodeInstances_x)(void *node);
long __OCLSIM_CALL(getNumNodeInstances_y)(void *node);
long __OCLSIM_CALL(getNumNodeInstances_z)(void *node);
void __OCLSIM_CALL(return)(unsigned outputs, ...);
void __OCLSIM_CALL(barrier)(void) __attribute__((convergent));
void *__OCLSIM_CALL(malloc)(long bytes);
int __OCLSIM_CALL(atomic_add)(int *p, int value);
int __OCLSIM_CALL(atomic_sub)(int *p, int value);
int __OCLSIM_CALL(atomic_xchg)(int *p, int value);
int __OCLSIM_CALL(atomic_and)(int *p, int value);
int __OCLSIM_CALL(atomic_or)(int *p, int value);
int __OCLSIM_CALL(atomic_xor)(int *p, int value);
int __OCLSIM_CALL(atomic_min)(int *p, int value);
int __OCLSIM_CALL(atomic_max)(int *p, int value);
int __OCLSIM_CALL(atomic_umin)(int *p, int value);
int __OCLSIM_CALL(atomic_umax)(int *p, int value);
int __OCLSIM_CALL(atomic_inc)(int *p);
int __OCLSIM_CALL(atomic_dec)(int *p);
int __OCLSIM_CALL(atomic_cmpxchg)(int *p, int expected, int value);
float __OCLSIM_CALL(floor)(float x);
float __OCLSIM_CALL(sqrt)(float x);
float __OCLSIM_CALL(rsqrt)(float x);
float __OCLSIM_CALL(sin)(float x);
float __OCLSIM_CALL(cos)(float x);
__OCLSIM_END_C

#undef __OCLSIM_NAMESPACE
#undef __OCLSIM_CALL
#undef __OCLSIM_MEMORY
