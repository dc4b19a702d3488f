// cuRAND's host API, whose calls are refused.
#pragma once
#pragma GCC system_header

#include <cuda_runtime.h>
#include <oclsim/refusals.h>

#define CURAND_H_

__OCLSIM_HANDLE(curandGenerator_t) __OCLSIM_HANDLE(curandDiscreteDistribution_t)
typedef unsigned curandDirectionVectors32_t[32];
typedef unsigned long long curandDirectionVectors64_t[64];
typedef enum {
    CURAND_STATUS_SUCCESS, CURAND_STATUS_VERSION_MISMATCH = 100, CURAND_STATUS_NOT_INITIALIZED, CURAND_STATUS_ALLOCATION_FAILED,
    CURAND_STATUS_TYPE_ERROR, CURAND_STATUS_OUT_OF_RANGE, CURAND_STATUS_LENGTH_NOT_MULTIPLE,
    CURAND_STATUS_DOUBLE_PRECISION_REQUIRED, CURAND_STATUS_LAUNCH_FAILURE = 201, CURAND_STATUS_PREEXISTING_FAILURE,
    CURAND_STATUS_INITIALIZATION_FAILED, CURAND_STATUS_ARCH_MISMATCH, CURAND_STATUS_INTERNAL_ERROR = 999
} curandStatus, curandStatus_t;
typedef enum {
    CURAND_RNG_TEST, CURAND_RNG_PSEUDO_DEFAULT = 100, CURAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_MRG32K3A = 121,
    CURAND_RNG_PSEUDO_MTGP32 = 141, CURAND_RNG_PSEUDO_MT19937, CURAND_RNG_PSEUDO_PHILOX4_32_10 = 161,
    CURAND_RNG_QUASI_DEFAULT = 200, CURAND_RNG_QUASI_SOBOL32, CURAND_RNG_QUASI_SCRAMBLED_SOBOL32, CURAND_RNG_QUASI_SOBOL64,
    CURAND_RNG_QUASI_SCRAMBLED_SOBOL64
} curandRngType, curandRngType_t;
typedef enum {
    CURAND_ORDERING_PSEUDO_BEST = 100, CURAND_ORDERING_PSEUDO_DEFAULT, CURAND_ORDERING_PSEUDO_SEEDED, CURAND_ORDERING_PSEUDO_LEGACY,
    CURAND_ORDERING_PSEUDO_DYNAMIC, CURAND_ORDERING_QUASI_DEFAULT = 201
} curandOrdering, curandOrdering_t;
typedef enum {
    CURAND_DIRECTION_VECTORS_32_JOEKUO6 = 101, CURAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6, CURAND_DIRECTION_VECTORS_64_JOEKUO6,
    CURAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6
} curandDirectionVectorSet_t;

#define __CALL(name) __OCLSIM_LACKS(curandStatus_t, CURAND_STATUS_INITIALIZATION_FAILED, curand##name)
__CALL(CreateGenerator) __CALL(CreateGeneratorHost) __CALL(DestroyGenerator) __CALL(GetVersion) __CALL(SetStream)
__CALL(SetPseudoRandomGeneratorSeed) __CALL(SetGeneratorOffset) __CALL(SetGeneratorOrdering)
__CALL(SetQuasiRandomGeneratorDimensions) __CALL(Generate) __CALL(GenerateLongLong) __CALL(GenerateUniform)
__CALL(GenerateUniformDouble) __CALL(GenerateNormal) __CALL(GenerateNormalDouble) __CALL(GenerateLogNormal)
__CALL(GenerateLogNormalDouble) __CALL(GeneratePoisson) __CALL(GenerateSeeds) __CALL(CreatePoissonDistribution)
__CALL(DestroyDistribution) __CALL(GetDirectionVectors32) __CALL(GetDirectionVectors64) __CALL(GetScrambleConstants32)
__CALL(GetScrambleConstants64)
#undef __CALL
