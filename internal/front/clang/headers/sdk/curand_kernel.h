// cuRAND's generators for kernels. A host compiler sees only their states.
#pragma once
#pragma GCC system_header

#include <curand.h>
#include <oclsim/sides.h>

#define CURAND_KERNEL_H_

// The Box-Muller transform gives values in pairs. The second waits in the state, and a flag there
// says which distribution it is of, or is 0.
#define __SPARE_VALUES                                                                             \
    int boxmuller_flag, boxmuller_flag_double;                                                     \
    float boxmuller_extra;                                                                         \
    double boxmuller_extra_double;

typedef struct curandStateXORWOW {
    unsigned d, v[5];
    __SPARE_VALUES
} curandStateXORWOW_t, curandState_t, curandState;

typedef struct curandStatePhilox4_32_10 {
    uint4 ctr, output;
    uint2 key;
    unsigned STATE; // how many words of the output are used
    __SPARE_VALUES
} curandStatePhilox4_32_10_t;

typedef struct curandStateMRG32k3a {
    unsigned s1[3], s2[3];
    __SPARE_VALUES
} curandStateMRG32k3a_t;
#undef __SPARE_VALUES

// The functions of these generators have no definitions, so a kernel that calls one is refused.
#define __SOBOL(name, Word, bits) typedef struct name { Word i, x, c, direction_vectors[bits]; } name##_t;
__SOBOL(curandStateSobol32, unsigned, 32) __SOBOL(curandStateScrambledSobol32, unsigned, 32)
__SOBOL(curandStateSobol64, unsigned long long, 64) __SOBOL(curandStateScrambledSobol64, unsigned long long, 64)
#undef __SOBOL
typedef struct curandStateMtgp32 {
    unsigned s[1024];
} curandStateMtgp32_t;

#ifdef __OCLSIM_GPU_FILE
#include <oclsim/random_generators.h>
#include <oclsim/random_distributions.h>

#define __LACKING(State, Word)                                                                     \
    __device__ Word curand(State *);                                                               \
    __device__ void skipahead(Word, State *);                                                      \
    __device__ float curand_uniform(State *), curand_normal(State *), curand_log_normal(State *, float, float); \
    __device__ double curand_uniform_double(State *), curand_normal_double(State *);               \
    __device__ double curand_log_normal_double(State *, double, double);                           \
    __device__ unsigned curand_poisson(State *, double);
#define __LACKING_SOBOL(bits, Word)                                                                \
    __LACKING(curandStateSobol##bits, Word) __LACKING(curandStateScrambledSobol##bits, Word)       \
    __device__ void curand_init(Word *directions, Word offset, curandStateSobol##bits *);          \
    __device__ void curand_init(Word *directions, Word scramble, Word offset, curandStateScrambledSobol##bits *);
__LACKING_SOBOL(32, unsigned) __LACKING_SOBOL(64, unsigned long long) __LACKING(curandStateMtgp32, unsigned)
#undef __LACKING_SOBOL
#undef __LACKING
template <class _State> __device__ unsigned curand_discrete(_State *, curandDiscreteDistribution_t);
__device__ uint4 curand_discrete4(curandStatePhilox4_32_10 *, curandDiscreteDistribution_t);
#endif
