// The DPX functions: minima and maxima for dynamic programming, of a word or of each of its halves.
// The host has them too.
#pragma once

namespace __oclsim {
__ANYWHERE unsigned dpx_pair(unsigned short high, unsigned short low) { return (unsigned)high << 16 | low; }
} // namespace __oclsim

// Each formula is of a, b and c, which have type T. Sums wrap.
#define __OF_THREE(T, extreme) extreme(extreme(a, b), c)
#define __OF_SUM(T, extreme) extreme((T)((unsigned)a + b), c)

#define __WORD2(name, T, formula) __ANYWHERE T name(T a, T b) { return formula; }
#define __WORD3(name, T, formula) __ANYWHERE T name(T a, T b, T c) { return formula; }
#define __HALVES2(name, T, formula)                                                                \
    __ANYWHERE unsigned name(unsigned x, unsigned y)                                               \
    {                                                                                              \
        auto of = [](T a, T b) { return formula; };                                                \
        return __oclsim::dpx_pair(of(x >> 16, y >> 16), of(x, y));                                 \
    }
#define __HALVES3(name, T, formula)                                                                \
    __ANYWHERE unsigned name(unsigned x, unsigned y, unsigned z)                                   \
    {                                                                                              \
        auto of = [](T a, T b, T c) { return formula; };                                           \
        return __oclsim::dpx_pair(of(x >> 16, y >> 16, z >> 16), of(x, y, z));                     \
    }

#define __THREE_OPERANDS(name, formula, extreme)                                                   \
    __WORD3(name##_s32, int, formula(int, extreme))                                                \
    __WORD3(name##_u32, unsigned, formula(unsigned, extreme))                                      \
    __WORD3(name##_s32_relu, int, max(formula(int, extreme), 0))                                   \
    __HALVES3(name##_s16x2, short, formula(short, extreme))                                        \
    __HALVES3(name##_u16x2, unsigned short, formula(unsigned short, extreme))                      \
    __HALVES3(name##_s16x2_relu, short, max(formula(short, extreme), 0))

// These also say whether the first operand is the result.
#define __WITH_PREDICATES(extreme, sign, Word, Half)                                               \
    __ANYWHERE Word __vib##extreme##_##sign##32(Word a, Word b, bool *is_first)                    \
    {                                                                                              \
        Word result = extreme(a, b);                                                               \
        *is_first = result == a;                                                                   \
        return result;                                                                             \
    }                                                                                              \
    __ANYWHERE unsigned __vib##extreme##_##sign##16x2(unsigned a, unsigned b, bool *high_is_first, bool *low_is_first) \
    {                                                                                              \
        Word high = __vib##extreme##_##sign##32((Half)(a >> 16), (Half)(b >> 16), high_is_first);  \
        Word low = __vib##extreme##_##sign##32((Half)a, (Half)b, low_is_first);                    \
        return __oclsim::dpx_pair(high, low);                                                      \
    }

#define __FAMILY(extreme)                                                                          \
    __WORD2(__vi##extreme##_s32_relu, int, max(extreme(a, b), 0))                                  \
    __HALVES2(__vi##extreme##_s16x2_relu, short, max(extreme(a, b), 0))                            \
    __THREE_OPERANDS(__vi##extreme##3, __OF_THREE, extreme)                                        \
    __THREE_OPERANDS(__viadd##extreme, __OF_SUM, extreme)                                          \
    __WITH_PREDICATES(extreme, s, int, short)                                                      \
    __WITH_PREDICATES(extreme, u, unsigned, unsigned short)
__FAMILY(max) __FAMILY(min)

#undef __FAMILY
#undef __WITH_PREDICATES
#undef __THREE_OPERANDS
#undef __HALVES3
#undef __HALVES2
#undef __WORD3
#undef __WORD2
#undef __OF_SUM
#undef __OF_THREE
