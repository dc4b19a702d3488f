// The generators of curand_kernel.h: Marsaglia's XORWOW ("Xorshift RNGs", 2003), the Philox4x32-10 of
// Salmon and others ("Parallel random numbers: as easy as 1, 2, 3", 2011) and L'Ecuyer's MRG32k3a
// ("Good parameters and implementations for combined multiple recursive random number generators", 1999).
#pragma once

namespace __oclsim {
// These move a generator's words on by count << shift steps. They are built in.
__device__ void skip_xorshift(unsigned *words, unsigned long long count, int shift) __asm("__oclsim_random_skip_xorshift");
__device__ void skip_mrg32k3a(unsigned *words, unsigned long long count, int shift) __asm("__oclsim_random_skip_mrg32k3a");

constexpr unsigned weyl_step = 362437;

__DEVICE uint4 philox(uint4 words, uint2 key)
{
    for (int round = 0; round < 10; round++) {
        const unsigned first = 0xd2511f53, second = 0xcd9e8d57;
        words = uint4{__umulhi(second, words.z) ^ words.y ^ key.x, second * words.z, __umulhi(first, words.x) ^ words.w ^ key.y, first * words.x};
        key.x += 0x9e3779b9;
        key.y += 0xbb67ae85;
    }
    return words;
}

// advance adds to the two halves of Philox's counter, and renews its output.
__DEVICE void advance(curandStatePhilox4_32_10 *state, unsigned long long high, unsigned long long low)
{
    uint4 counter = state->ctr;
    unsigned long long sum = ((unsigned long long)counter.y << 32 | counter.x) + low;
    high += ((unsigned long long)counter.w << 32 | counter.z) + (sum < low);
    state->ctr = uint4{unsigned(sum), unsigned(sum >> 32), unsigned(high), unsigned(high >> 32)};
    state->output = philox(state->ctr, state->key);
}

constexpr unsigned long long mrg_modulus1 = 4294967087, mrg_modulus2 = 4294944443;

// mrg32k3a returns the next number, from 1 to the first modulus.
__DEVICE double mrg32k3a(curandStateMRG32k3a *state)
{
    unsigned *s1 = state->s1, *s2 = state->s2;
    unsigned long long first = (1403580ull * s1[1] + 810728 * (mrg_modulus1 - s1[0])) % mrg_modulus1;
    unsigned long long second = (527612ull * s2[2] + 1370589 * (mrg_modulus2 - s2[0])) % mrg_modulus2;
    s1[0] = s1[1];
    s1[1] = s1[2];
    s1[2] = first;
    s2[0] = s2[1];
    s2[1] = s2[2];
    s2[2] = second;
    return unsigned(first > second ? first - second : first - second + mrg_modulus1);
}
} // namespace __oclsim

__DEVICE unsigned curand(curandStateXORWOW *state)
{
    unsigned *v = state->v;
    unsigned oldest = v[0] ^ v[0] >> 2;
    v[0] = v[1];
    v[1] = v[2];
    v[2] = v[3];
    v[3] = v[4];
    v[4] ^= v[4] << 4 ^ oldest ^ oldest << 1;
    state->d += __oclsim::weyl_step;
    return v[4] + state->d;
}

__DEVICE void skipahead(unsigned long long count, curandStateXORWOW *state)
{
    __oclsim::skip_xorshift(state->v, count, 0);
    state->d += __oclsim::weyl_step * unsigned(count);
}

__DEVICE void skipahead_sequence(unsigned long long count, curandStateXORWOW *state) { __oclsim::skip_xorshift(state->v, count, 67); }

__DEVICE void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset, curandStateXORWOW *state)
{
    unsigned low = (unsigned(seed) ^ 0xaad26b49) * 1099087573;
    unsigned high = (unsigned(seed >> 32) ^ 0xf7dcefdd) * 2591861531u;
    *state = curandStateXORWOW{6615241 + low + high, {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low}};
    skipahead_sequence(subsequence, state);
    skipahead(offset, state);
}

__DEVICE unsigned curand(curandStatePhilox4_32_10 *state)
{
    uint4 output = state->output;
    unsigned used = state->STATE;
    state->STATE = (used + 1) % 4;
    if (used == 3) __oclsim::advance(state, 0, 1);
    return used == 0 ? output.x : used == 1 ? output.y : used == 2 ? output.z : output.w;
}

__DEVICE uint4 curand4(curandStatePhilox4_32_10 *state)
{
    uint4 old = state->output;
    __oclsim::advance(state, 0, 1);
    uint4 next = state->output;
    switch (state->STATE) {
    case 1: return uint4{old.y, old.z, old.w, next.x};
    case 2: return uint4{old.z, old.w, next.x, next.y};
    case 3: return uint4{old.w, next.x, next.y, next.z};
    }
    return old;
}

__DEVICE void skipahead(unsigned long long count, curandStatePhilox4_32_10 *state)
{
    unsigned used = state->STATE + count % 4;
    state->STATE = used % 4;
    __oclsim::advance(state, 0, count / 4 + used / 4);
}

__DEVICE void skipahead_sequence(unsigned long long count, curandStatePhilox4_32_10 *state) { __oclsim::advance(state, count, 0); }

__DEVICE void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset, curandStatePhilox4_32_10 *state)
{
    *state = curandStatePhilox4_32_10{};
    state->key = uint2{unsigned(seed), unsigned(seed >> 32)};
    state->STATE = offset % 4;
    __oclsim::advance(state, subsequence, offset / 4);
}

__DEVICE unsigned curand(curandStateMRG32k3a *state) { return __oclsim::mrg32k3a(state) * 1.000000048662; } // to fill 32 bits

__DEVICE void skipahead(unsigned long long count, curandStateMRG32k3a *state) { __oclsim::skip_mrg32k3a(state->s1, count, 0); }
__DEVICE void skipahead_subsequence(unsigned long long count, curandStateMRG32k3a *state) { __oclsim::skip_mrg32k3a(state->s1, count, 76); }
__DEVICE void skipahead_sequence(unsigned long long count, curandStateMRG32k3a *state) { __oclsim::skip_mrg32k3a(state->s1, count, 127); }

__DEVICE void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset, curandStateMRG32k3a *state)
{
    unsigned long long low = 12345, high = 12345;
    if (seed) {
        low *= unsigned(seed) ^ 0x55555555;
        high *= unsigned(seed >> 32) ^ 0xaaaaaaaa;
    }
    *state = curandStateMRG32k3a{};
    state->s1[0] = state->s1[2] = low % __oclsim::mrg_modulus1;
    state->s1[1] = high % __oclsim::mrg_modulus1;
    state->s2[0] = state->s2[2] = high % __oclsim::mrg_modulus2;
    state->s2[1] = low % __oclsim::mrg_modulus2;
    skipahead_subsequence(subsequence, state);
    skipahead(offset, state);
}
