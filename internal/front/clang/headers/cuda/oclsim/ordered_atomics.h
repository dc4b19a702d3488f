// The __nv_atomic functions, which take a memory order and a scope.
//
// Both are constants where a function is called, so lowering keeps one of its asm statements. A value
// of any type passes through them as the unsigned integer of its size.
#pragma once

enum { __NV_ATOMIC_RELAXED, __NV_ATOMIC_CONSUME, __NV_ATOMIC_ACQUIRE, __NV_ATOMIC_RELEASE, __NV_ATOMIC_ACQ_REL, __NV_ATOMIC_SEQ_CST };
enum { __NV_THREAD_SCOPE_THREAD, __NV_THREAD_SCOPE_BLOCK, __NV_THREAD_SCOPE_CLUSTER, __NV_THREAD_SCOPE_DEVICE, __NV_THREAD_SCOPE_SYSTEM };

#define __SCOPE int scope = __NV_THREAD_SCOPE_SYSTEM

// As with nvcc, a thread's scope is its block, and before Hopper a cluster's is the device.
#define __SCOPED(opcode, ...)                                                                      \
    if (scope <= __NV_THREAD_SCOPE_BLOCK)                                                          \
        asm volatile(opcode ".cta" __VA_ARGS__ : "memory");                                        \
    else if (scope <= __NV_THREAD_SCOPE_DEVICE)                                                    \
        asm volatile(opcode ".gpu" __VA_ARGS__ : "memory");                                        \
    else                                                                                           \
        asm volatile(opcode ".sys" __VA_ARGS__ : "memory");

__DEVICE void __nv_atomic_thread_fence(int order, __SCOPE)
{
    if (order == __NV_ATOMIC_SEQ_CST) {
        __SCOPED("fence.sc", ";" : :)
    } else if (order != __NV_ATOMIC_RELAXED) {
        __SCOPED("fence.acq_rel", ";" : :)
    }
}

namespace __oclsim {
// PTX has no sequentially consistent access, only such a fence to put before one.
__DEVICE void fence_if_sequential(int order, int scope)
{
    if (order == __NV_ATOMIC_SEQ_CST)
        __nv_atomic_thread_fence(order, scope);
}

#define __ACCESS(opcode, ordered, ...)                                                             \
    fence_if_sequential(order, scope);                                                             \
    if (order == __NV_ATOMIC_RELAXED) {                                                            \
        __SCOPED(opcode ".relaxed", __VA_ARGS__)                                                   \
    } else {                                                                                       \
        __SCOPED(opcode ordered, __VA_ARGS__)                                                      \
    }
#define __UPDATE(...)                                                                              \
    if (order == __NV_ATOMIC_CONSUME || order == __NV_ATOMIC_ACQUIRE) {                            \
        __SCOPED("atom.acquire", __VA_ARGS__)                                                      \
    } else if (order == __NV_ATOMIC_RELEASE) {                                                     \
        __SCOPED("atom.release", __VA_ARGS__)                                                      \
    } else {                                                                                       \
        __ACCESS("atom", ".acq_rel", __VA_ARGS__)                                                  \
    }

#define __LOAD_AND_STORE(T, type)                                                                  \
    __DEVICE T atomic_load(const volatile T *p, int order, int scope)                              \
    {                                                                                              \
        T value;                                                                                   \
        __ACCESS("ld", ".acquire", type " %0, [%1];" : "=l"(value) : "l"(p))                       \
        return value;                                                                              \
    }                                                                                              \
    __DEVICE void atomic_store(volatile T *p, T value, int order, int scope)                       \
    {                                                                                              \
        __ACCESS("st", ".release", type " [%0], %1;" : : "l"(p), "l"(value))                       \
    }
#define __COMPARE_AND_SWAP(T, type)                                                                \
    __DEVICE T atomic_cas(volatile T *p, T expected, T value, int order, int scope)                \
    {                                                                                              \
        T old;                                                                                     \
        __UPDATE(".cas" type " %0, [%1], %2, %3;" : "=l"(old) : "l"(p), "l"(expected), "l"(value)) \
        return old;                                                                                \
    }
#define __OPERATION(name, T, type)                                                                 \
    __DEVICE T atomic_##name(volatile T *p, T value, int order, int scope)                         \
    {                                                                                              \
        T old;                                                                                     \
        __UPDATE("." #name type " %0, [%1], %2;" : "=l"(old) : "l"(p), "l"(value))                 \
        return old;                                                                                \
    }
#define __WORD_OPERATIONS(Signed, bits)                                                            \
    __LOAD_AND_STORE(unsigned Signed, ".b" #bits)                                                  \
    __COMPARE_AND_SWAP(unsigned Signed, ".b" #bits)                                                \
    __OPERATION(exch, unsigned Signed, ".b" #bits) __OPERATION(add, unsigned Signed, ".u" #bits)   \
    __OPERATION(and, unsigned Signed, ".b" #bits) __OPERATION(or, unsigned Signed, ".b" #bits)     \
    __OPERATION(xor, unsigned Signed, ".b" #bits)                                                  \
    __OPERATION(min, unsigned Signed, ".u" #bits) __OPERATION(max, unsigned Signed, ".u" #bits)    \
    __OPERATION(min, Signed, ".s" #bits) __OPERATION(max, Signed, ".s" #bits)
__LOAD_AND_STORE(unsigned char, ".b8")
__LOAD_AND_STORE(unsigned short, ".b16") __COMPARE_AND_SWAP(unsigned short, ".b16")
__WORD_OPERATIONS(int, 32) __WORD_OPERATIONS(long long, 64)
__OPERATION(add, float, ".f32") __OPERATION(add, double, ".f64")

template <size_t _Size> struct integers {
    static_assert(_Size != _Size, "oclsim has atomic operations on 1, 2, 4 and 8 bytes: those on 16 need Hopper");
};
template <> struct integers<1> { typedef unsigned char bits; };
template <> struct integers<2> { typedef unsigned short bits; };
template <> struct integers<4> { typedef unsigned bits; typedef int with_sign; };
template <> struct integers<8> { typedef unsigned long long bits; typedef long long with_sign; };
template <class _Tp> using unsigned_of = typename integers<sizeof(_Tp)>::bits;

// These are the types in which an operation adds and compares a type's values.
template <class _Tp> struct summed { typedef unsigned_of<_Tp> type; };
template <> struct summed<float> { typedef float type; };
template <> struct summed<double> { typedef double type; };
template <class _Tp> using summand_of = typename summed<_Tp>::type;
template <class _Tp, bool = (_Tp(-1) < _Tp(0))> struct compared { typedef unsigned_of<_Tp> type; };
template <class _Tp> struct compared<_Tp, true> {
    static_assert(__is_integral(_Tp), "an atomic minimum or maximum is of integers");
    typedef typename integers<sizeof(_Tp)>::with_sign type;
};
template <class _Tp> using comparand_of = typename compared<_Tp>::type;

// A compare-and-swap has one order, which must do for both outcomes.
__DEVICE int stronger_order(int success, int failure)
{
    if (success == __NV_ATOMIC_RELEASE && failure != __NV_ATOMIC_RELAXED && failure != __NV_ATOMIC_SEQ_CST)
        return __NV_ATOMIC_ACQ_REL;
    return success > failure ? success : failure;
}
} // namespace __oclsim

#define __VALUE __oclsim::given<_Tp>
#define __BITS __oclsim::unsigned_of<_Tp>

template <class _Tp> __DEVICE _Tp __nv_atomic_load_n(const volatile _Tp *p, int order, __SCOPE)
{
    return __builtin_bit_cast(_Tp, __oclsim::atomic_load((const volatile __BITS *)p, order, scope));
}
template <class _Tp> __DEVICE void __nv_atomic_store_n(volatile _Tp *p, __VALUE value, int order, __SCOPE)
{
    __oclsim::atomic_store((volatile __BITS *)p, __builtin_bit_cast(__BITS, value), order, scope);
}
template <class _Tp>
__DEVICE bool __nv_atomic_compare_exchange_n(volatile _Tp *p, __VALUE *expected, __VALUE value, bool, int success, int failure, __SCOPE)
{
    __BITS guess = __builtin_bit_cast(__BITS, *expected);
    int order = __oclsim::stronger_order(success, failure);
    __BITS old = __oclsim::atomic_cas((volatile __BITS *)p, guess, __builtin_bit_cast(__BITS, value), order, scope);
    if (old != guess)
        *expected = __builtin_bit_cast(_Tp, old);
    return old == guess;
}

#define __FETCH(name, operation, Operand)                                                          \
    template <class _Tp> __DEVICE _Tp name(volatile _Tp *p, __VALUE value, int order, __SCOPE)     \
    {                                                                                              \
        typedef __oclsim::Operand<_Tp> _Operand;                                                   \
        _Operand operand = __builtin_bit_cast(_Operand, value);                                    \
        return __builtin_bit_cast(_Tp, __oclsim::atomic_##operation((volatile _Operand *)p, operand, order, scope)); \
    }
__FETCH(__nv_atomic_exchange_n, exch, unsigned_of) __FETCH(__nv_atomic_fetch_add, add, summand_of)
__FETCH(__nv_atomic_fetch_and, and, unsigned_of) __FETCH(__nv_atomic_fetch_or, or, unsigned_of) __FETCH(__nv_atomic_fetch_xor, xor, unsigned_of)
__FETCH(__nv_atomic_fetch_min, min, comparand_of) __FETCH(__nv_atomic_fetch_max, max, comparand_of)
template <class _Tp> __DEVICE _Tp __nv_atomic_fetch_sub(volatile _Tp *p, __VALUE value, int order, __SCOPE)
{
    // As with nvcc, this is not -value: the two differ for a float's zero.
    return __nv_atomic_fetch_add(p, 0 - (__oclsim::summand_of<_Tp>)value, order, scope);
}

#define __WITHOUT_RESULT(name)                                                                     \
    template <class _Tp> __DEVICE void __nv_atomic_##name(volatile _Tp *p, __VALUE value, int order, __SCOPE) \
    {                                                                                              \
        __nv_atomic_fetch_##name(p, value, order, scope);                                          \
    }
__WITHOUT_RESULT(add) __WITHOUT_RESULT(sub) __WITHOUT_RESULT(min) __WITHOUT_RESULT(max)
__WITHOUT_RESULT(and) __WITHOUT_RESULT(or) __WITHOUT_RESULT(xor)

// These forms take their values through pointers.
template <class _Tp> __DEVICE void __nv_atomic_load(const volatile _Tp *p, __VALUE *result, int order, __SCOPE)
{
    *result = __nv_atomic_load_n(p, order, scope);
}
template <class _Tp> __DEVICE void __nv_atomic_store(volatile _Tp *p, const __VALUE *value, int order, __SCOPE)
{
    __nv_atomic_store_n(p, *value, order, scope);
}
template <class _Tp> __DEVICE void __nv_atomic_exchange(volatile _Tp *p, const __VALUE *value, __VALUE *result, int order, __SCOPE)
{
    *result = __nv_atomic_exchange_n(p, *value, order, scope);
}
template <class _Tp>
__DEVICE bool __nv_atomic_compare_exchange(volatile _Tp *p, __VALUE *expected, const __VALUE *value, bool weak, int success, int failure, __SCOPE)
{
    return __nv_atomic_compare_exchange_n(p, expected, *value, weak, success, failure, scope);
}

#undef __WITHOUT_RESULT
#undef __FETCH
#undef __BITS
#undef __VALUE
#undef __WORD_OPERATIONS
#undef __OPERATION
#undef __COMPARE_AND_SWAP
#undef __LOAD_AND_STORE
#undef __UPDATE
#undef __ACCESS
#undef __SCOPED
#undef __SCOPE
