// The distributions of curand_kernel.h. Each takes as many numbers from its generator as on a GPU.
#pragma once

namespace __oclsim {
// These turn random words into a number above 0 and at most 1.
__DEVICE float fraction(unsigned word) { return word * 0x1p-32f + 0x1p-33f; }
__DEVICE double fraction(unsigned low, unsigned high) { return (low ^ (unsigned long long)high << 21) * 0x1p-53 + 0x1p-54; }
__DEVICE double fraction(curandStateMRG32k3a *state) { return mrg32k3a(state) * 2.3283065498378288e-10; }

__DEVICE float2 box_muller(float radius, float angle)
{
    radius = sqrtf(-2 * logf(radius));
    angle *= 6.2831855f;
    return float2{radius * sinf(angle), radius * cosf(angle)};
}

__DEVICE double2 box_muller(double radius, double angle)
{
    radius = sqrt(-2 * log(radius));
    return double2{radius * sinpi(2 * angle), radius * cospi(2 * angle)};
}

__DEVICE float2 log_normal(float2 normal, float mean, float deviation)
{
    return float2{expf(mean + deviation * normal.x), expf(mean + deviation * normal.y)};
}

__DEVICE double2 log_normal(double2 normal, double mean, double deviation)
{
    return double2{exp(mean + deviation * normal.x), exp(mean + deviation * normal.y)};
}

template <class _Four, class _Pair> __DEVICE _Four join(_Pair first, _Pair second) { return _Four{first.x, first.y, second.x, second.y}; }

enum distribution { normal_values = 1, log_normal_values };

// one_of_pair returns the spare value of a distribution, or else the first of a new pair.
template <class _Tp, class _Draw> __DEVICE _Tp one_of_pair(distribution wanted, int &held, _Tp &spare, _Draw draw)
{
    if (held == wanted) {
        held = 0;
        return spare;
    }
    auto pair = draw();
    held = wanted;
    spare = pair.y;
    return pair.x;
}
} // namespace __oclsim

__DEVICE float curand_uniform(curandStateXORWOW *state) { return __oclsim::fraction(curand(state)); }
__DEVICE float curand_uniform(curandStatePhilox4_32_10 *state) { return __oclsim::fraction(curand(state)); }
__DEVICE float curand_uniform(curandStateMRG32k3a *state) { return __oclsim::fraction(state); }

__DEVICE double curand_uniform_double(curandStateXORWOW *state)
{
    unsigned low = curand(state);
    return __oclsim::fraction(low, curand(state));
}
__DEVICE double curand_uniform_double(curandStatePhilox4_32_10 *state) { return curand(state) * 0x1p-32 + 0x1p-32; }
__DEVICE double curand_uniform_double(curandStateMRG32k3a *state) { return __oclsim::fraction(state); }

__DEVICE float4 curand_uniform4(curandStatePhilox4_32_10 *state)
{
    using __oclsim::fraction;
    uint4 words = curand4(state);
    return float4{fraction(words.x), fraction(words.y), fraction(words.z), fraction(words.w)};
}

__DEVICE double2 curand_uniform2_double(curandStatePhilox4_32_10 *state)
{
    uint4 words = curand4(state);
    return double2{__oclsim::fraction(words.x, words.y), __oclsim::fraction(words.z, words.w)};
}

template <class _State> __DEVICE double2 curand_uniform2_double(_State *state)
{
    double first = curand_uniform_double(state);
    return double2{first, curand_uniform_double(state)};
}

namespace __oclsim {
// poisson_by_product is Knuth's method, whose time grows with the mean.
template <class _State> __DEVICE unsigned poisson_by_product(_State *state, float mean)
{
    unsigned count = 0;
    for (float product = expf(mean) * curand_uniform(state); product > 1; product *= curand_uniform(state)) count++;
    return count;
}

// poisson_by_rejection is from Hörmann, "The transformed rejection method for generating Poisson random variables", 1993.
template <class _State> __DEVICE unsigned poisson_by_rejection(_State *state, double mean)
{
    double b = 0.931 + 2.53 * sqrt(mean), a = 0.02483 * b - 0.059;
    for (;;) {
        double u = curand_uniform(state) - 0.5, v = curand_uniform(state);
        double margin = 0.5 - fabs(u);
        double count = floor((2 * a / margin + b) * u + mean + 0.43);
        if (margin >= 0.07 && v <= 0.9277 - 3.6224 / (b - 2)) return count;
        if (count < 0 || (margin < 0.013 && v > margin)) continue;
        double height = v * (1.1239 + 1.1328 / (b - 3.4)) / (a / (margin * margin) + b);
        if (log(height) <= count * log(mean) - mean - lgamma(count + 1)) return count;
    }
}

constexpr double least_normal_poisson = 4000;
__DEVICE unsigned poisson_from_normal(double normal, double mean) { return sqrt(mean) * normal + mean + 0.5; }
} // namespace __oclsim

#define __DISTRIBUTIONS(State)                                                                     \
    __DEVICE float2 curand_normal2(State *state)                                                   \
    {                                                                                              \
        float radius = curand_uniform(state);                                                      \
        return __oclsim::box_muller(radius, curand_uniform(state));                                \
    }                                                                                              \
    __DEVICE double2 curand_normal2_double(State *state)                                           \
    {                                                                                              \
        double2 uniform = curand_uniform2_double(state);                                           \
        return __oclsim::box_muller(uniform.x, uniform.y);                                         \
    }                                                                                              \
    __DEVICE float2 curand_log_normal2(State *state, float mean, float deviation)                  \
    {                                                                                              \
        return __oclsim::log_normal(curand_normal2(state), mean, deviation);                       \
    }                                                                                              \
    __DEVICE double2 curand_log_normal2_double(State *state, double mean, double deviation)        \
    {                                                                                              \
        return __oclsim::log_normal(curand_normal2_double(state), mean, deviation);                \
    }                                                                                              \
    __SINGLE_VALUES(State, float, ) __SINGLE_VALUES(State, double, _double)                        \
    __DEVICE unsigned curand_poisson(State *state, double mean)                                    \
    {                                                                                              \
        if (mean > __oclsim::least_normal_poisson) return __oclsim::poisson_from_normal(curand_normal_double(state), mean); \
        return mean >= 64 ? __oclsim::poisson_by_rejection(state, mean) : __oclsim::poisson_by_product(state, mean); \
    }
#define __SINGLE_VALUES(State, T, suffix)                                                          \
    __DEVICE T curand_normal##suffix(State *state)                                                 \
    {                                                                                              \
        auto draw = [=] { return curand_normal2##suffix(state); };                                 \
        return __oclsim::one_of_pair(__oclsim::normal_values, state->boxmuller_flag##suffix, state->boxmuller_extra##suffix, draw); \
    }                                                                                              \
    __DEVICE T curand_log_normal##suffix(State *state, T mean, T deviation)                        \
    {                                                                                              \
        auto draw = [=] { return curand_log_normal2##suffix(state, mean, deviation); };            \
        return __oclsim::one_of_pair(__oclsim::log_normal_values, state->boxmuller_flag##suffix, state->boxmuller_extra##suffix, draw); \
    }
__DISTRIBUTIONS(curandStateXORWOW) __DISTRIBUTIONS(curandStatePhilox4_32_10) __DISTRIBUTIONS(curandStateMRG32k3a)
#undef __SINGLE_VALUES
#undef __DISTRIBUTIONS

// The four values of these are those of two calls for a pair.
#define __TWICE(Four, call)                                                                        \
    {                                                                                              \
        auto first = call;                                                                         \
        return __oclsim::join<Four>(first, call);                                                  \
    }
__DEVICE double4 curand_uniform4_double(curandStatePhilox4_32_10 *state) __TWICE(double4, curand_uniform2_double(state))
__DEVICE float4 curand_normal4(curandStatePhilox4_32_10 *state) __TWICE(float4, curand_normal2(state))
__DEVICE double4 curand_normal4_double(curandStatePhilox4_32_10 *state) __TWICE(double4, curand_normal2_double(state))
__DEVICE float4 curand_log_normal4(curandStatePhilox4_32_10 *state, float mean, float deviation)
    __TWICE(float4, curand_log_normal2(state, mean, deviation))
__DEVICE double4 curand_log_normal4_double(curandStatePhilox4_32_10 *state, double mean, double deviation)
    __TWICE(double4, curand_log_normal2_double(state, mean, deviation))
#undef __TWICE

__DEVICE uint4 curand_poisson4(curandStatePhilox4_32_10 *state, double mean)
{
    if (mean <= __oclsim::least_normal_poisson)
        return uint4{curand_poisson(state, mean), curand_poisson(state, mean), curand_poisson(state, mean), curand_poisson(state, mean)};
    double4 normal = curand_normal4_double(state);
    auto count = [=](double x) { return __oclsim::poisson_from_normal(x, mean); };
    return uint4{count(normal.x), count(normal.y), count(normal.z), count(normal.w)};
}
