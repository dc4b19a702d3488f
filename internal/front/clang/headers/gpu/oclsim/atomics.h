// The atomic functions, all relaxed. The including file defines, for a scope named device, block or system:
//   __ATOMIC(name, T, scope, operation, ptx)  a function (T *, T) that returns the old value
//   __ATOMIC_CAS(name, T, scope, ptx)         a function (T *, T expected, T)
//   __ATOMIC_WRAP(name, scope, operation)     a function (unsigned *, unsigned limit)
#pragma once

#define __INTEGER_ATOMICS(suffix, scope, T, sign, bits)                                            \
    __ATOMIC(atomicAdd##suffix, T, scope, fetch_add, "add.u" #bits)                                \
    __ATOMIC(atomicExch##suffix, T, scope, exchange, "exch.b" #bits)                               \
    __ATOMIC(atomicMin##suffix, T, scope, fetch_min, "min." #sign #bits)                           \
    __ATOMIC(atomicMax##suffix, T, scope, fetch_max, "max." #sign #bits)                           \
    __ATOMIC(atomicAnd##suffix, T, scope, fetch_and, "and.b" #bits)                                \
    __ATOMIC(atomicOr##suffix, T, scope, fetch_or, "or.b" #bits)                                   \
    __ATOMIC(atomicXor##suffix, T, scope, fetch_xor, "xor.b" #bits)                                \
    __ATOMIC_CAS(atomicCAS##suffix, T, scope, "cas.b" #bits)                                       \
    __DEVICE T atomicSub##suffix(T *p, T value) { return atomicAdd##suffix(p, (T)(0ull - value)); }

#define __ATOMICS(suffix, scope)                                                                   \
    __INTEGER_ATOMICS(suffix, scope, int, s, 32)                                                   \
    __INTEGER_ATOMICS(suffix, scope, unsigned, u, 32)                                              \
    __INTEGER_ATOMICS(suffix, scope, long long, s, 64)                                             \
    __INTEGER_ATOMICS(suffix, scope, unsigned long long, u, 64)                                    \
    __ATOMIC_CAS(atomicCAS##suffix, unsigned short, scope, "cas.b16")                              \
    __ATOMIC_WRAP(atomicInc##suffix, scope, inc)                                                   \
    __ATOMIC_WRAP(atomicDec##suffix, scope, dec)                                                   \
    __ATOMIC(atomicAdd##suffix, float, scope, fetch_add, "add.f32")                                \
    __ATOMIC(atomicAdd##suffix, double, scope, fetch_add, "add.f64")                               \
    __DEVICE float atomicExch##suffix(float *p, float value) { return __int_as_float(atomicExch##suffix((int *)p, __float_as_int(value))); }

__ATOMICS(, device) __ATOMICS(_block, block) __ATOMICS(_system, system)
#undef __ATOMICS
