// The conversions behind the floating-point types that are narrower than float.
#pragma once
#pragma GCC system_header

#include <limits.h>
#include <math.h>
#include <oclsim/sides.h>
#include <vector_functions.h>

namespace __oclsim {
// odd chooses between the floats around a value, so that rounding the result again is exact.
__ANYWHERE float odd(float below, float above)
{
    int low = __builtin_bit_cast(int, below), take_low = -(low & 1);
    return __builtin_bit_cast(float, (low & take_low) | (__builtin_bit_cast(int, above) & ~take_low));
}

#ifdef __OCLSIM_ON_DEVICE
__ANYWHERE float to_odd(double x) { return odd(__double2float_rd(x), __double2float_ru(x)); }
template <class _Integer> __ANYWHERE float to_odd(_Integer x)
{
    return _Integer(-1) < _Integer(0) ? odd(__ll2float_rd(x), __ll2float_ru(x)) : odd(__ull2float_rd(x), __ull2float_ru(x));
}
__ANYWHERE float saturate(float f) { return __saturatef(f); }
#define __OCLSIM_TO_INTEGER(f, mode, wide, low, high) max(min(__float2##wide##mode(f), high), low)
#else
__ANYWHERE float to_odd(long double x)
{
    float near = x;
    return odd(near > x ? nextafterf(near, -INFINITY) : near, near < x ? nextafterf(near, INFINITY) : near);
}
__ANYWHERE float saturate(float f) { return f > 0 ? fminf(f, 1) : 0; }

__ANYWHERE float round_rn(float f) { return rintf(f); }
__ANYWHERE float round_rz(float f) { return truncf(f); }
__ANYWHERE float round_ru(float f) { return ceilf(f); }
__ANYWHERE float round_rd(float f) { return floorf(f); }
// As on the device, NaN gives 0, or the top bit alone of a 64-bit integer.
template <class _Integer> __ANYWHERE _Integer clamp(float f, _Integer low, _Integer high)
{
    if (f != f)
        return sizeof(_Integer) == 8 ? _Integer(1ull << 63) : 0;
    if (f <= (float)low)
        return low;
    return f >= (float)high ? high : (_Integer)f;
}
#define __OCLSIM_TO_INTEGER(f, mode, wide, low, high) __oclsim::clamp(__oclsim::round##mode(f), low, high)

__ANYWHERE float half_to_float(unsigned short bits)
{
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    float size = exponent == 0 ? ldexpf(fraction, -24) : ldexpf(fraction + 1024, exponent - 25);
    if (exponent == 31)
        size = fraction == 0 ? INFINITY : NAN;
    return bits & 0x8000 ? -size : size;
}
__ANYWHERE unsigned short float_to_half(float f)
{
    unsigned sign = __builtin_bit_cast(unsigned, f) >> 16 & 0x8000;
    float size = fabsf(f);
    if (f != f)
        return 0x7fff;
    if (size >= 65520)
        return sign | 0x7c00;
    // The rounded significand carries into the exponent by itself.
    int exponent = size < ldexpf(1, -14) ? -14 : ilogbf(size);
    return sign | (((exponent + 14) << 10) + (int)rintf(ldexpf(size, 10 - exponent)));
}
__ANYWHERE unsigned short float_to_bfloat(float f)
{
    unsigned bits = __builtin_bit_cast(unsigned, f);
    return f != f ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}
#endif

// saturated is a narrow float's cast to an integer: toward zero, and to the nearest value that the type has.
template <class _Integer> __ANYWHERE _Integer saturated(float f)
{
    const bool is_signed = _Integer(-1) < _Integer(0);
    const _Integer low = is_signed ? _Integer(1ull << (8 * sizeof(_Integer) - 1)) : 0;
    const _Integer high = ~low;
    if (sizeof(_Integer) == 8 && is_signed)
        return __OCLSIM_TO_INTEGER(f, _rz, ll, LLONG_MIN, LLONG_MAX);
    if (sizeof(_Integer) == 8)
        return __OCLSIM_TO_INTEGER(f, _rz, ull, 0ull, ULLONG_MAX);
    if (is_signed)
        return __OCLSIM_TO_INTEGER(f, _rz, int, (int)low, (int)high);
    return __OCLSIM_TO_INTEGER(f, _rz, uint, 0u, (unsigned)high);
}
} // namespace __oclsim

#define __OCLSIM_EACH_INTEGER(each)                                                                \
    each(char) each(signed char) each(unsigned char) each(short) each(unsigned short) each(int)    \
    each(unsigned) each(long) each(unsigned long) each(long long) each(unsigned long long)
