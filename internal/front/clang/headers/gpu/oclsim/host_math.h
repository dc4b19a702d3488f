// The host's forms of the mathematical functions that CUDA adds to C's. Each is computed in long
// double. They have C's linkage, since a recent C library declares some of them too.
#pragma once

namespace __oclsim {
// Taking whole turns away first keeps the zeros of sinpi and cospi exact.
static __inline__ long double sine_of_half_turns(long double x)
{
    x = __builtin_remainderl(x, 2);
    if (__builtin_fabsl(x) > 0.5L)
        x = __builtin_copysignl(1, x) - x;
    return __builtin_sinl(3.141592653589793238462643383279502884L * x);
}

// inverse finds where an increasing function has a value, by bisection.
template <class _Function> static __inline__ long double inverse(_Function f, long double value)
{
    const long double infinity = __builtin_infl();
    const long double least = f(-infinity), greatest = f(infinity);
    if (value == least)
        return -infinity;
    if (value == greatest)
        return infinity;
    if (!(value > least && value < greatest))
        return __builtin_nanl("");
    long double low = -40, high = 40;
    for (long double middle = 0; middle != low && middle != high; middle = (low + high) / 2) {
        long double found = f(middle);
        if (found == value)
            return middle;
        if (found < value)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static __inline__ long double scaled_erfc(long double x)
{
    long double step = 1 / (2 * x * x); // of the asymptotic series, for where the product would overflow
    if (x > 100)
        return (1 - step * (1 - 3 * step * (1 - 5 * step))) / (x * 1.772453850905516027298L);
    return __builtin_expl(x * x) * __builtin_erfcl(x);
}
} // namespace __oclsim

// Device code has its own, and its target has no long double.
#ifdef __OCLSIM_ON_DEVICE
#define __BODY(...) ;
#define __LINKAGE
#else
#define __BODY(...) { __VA_ARGS__; }
#define __LINKAGE __inline__
#endif
#define __FORMS(name, result)                                                                      \
    extern "C" __LINKAGE double name(double argument) noexcept __BODY(long double x = argument; return result) \
    extern "C" __LINKAGE float name##f(float x) noexcept __BODY(return name((double)x))            \
    __LINKAGE float name(float x) __BODY(return name##f(x))
__FORMS(rsqrt, 1 / __builtin_sqrtl(x))
__FORMS(rcbrt, 1 / __builtin_cbrtl(x))
__FORMS(sinpi, __oclsim::sine_of_half_turns(x))
__FORMS(cospi, __oclsim::sine_of_half_turns(0.5L - __builtin_fabsl(__builtin_remainderl(x, 2))))
__FORMS(erfcx, __oclsim::scaled_erfc(x))
__FORMS(erfinv, __oclsim::inverse([](long double y) { return __builtin_erfl(y); }, x))
__FORMS(erfcinv, -__oclsim::inverse([](long double y) { return __builtin_erfcl(-y); }, x))
__FORMS(normcdf, __builtin_erfcl(-x / __builtin_sqrtl(2)) / 2)
__FORMS(normcdfinv, -__builtin_sqrtl(2) * erfcinv((double)(2 * x)))
__LINKAGE void sincospi(double x, double *sine, double *cosine) __BODY(*sine = sinpi(x), *cosine = cospi(x))
__LINKAGE void sincospif(float x, float *sine, float *cosine) __BODY(*sine = sinpif(x), *cosine = cospif(x))
#undef __FORMS
#undef __LINKAGE
#undef __BODY
