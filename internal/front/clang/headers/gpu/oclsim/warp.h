// Shuffles for every type. The including file defines __lane_mask, warpSize, __activemask, and the
// functions __shuffle, __shuffle_up, __shuffle_down and __shuffle_xor on one word.
#pragma once

namespace __oclsim {
// exchange passes a value of any type through a shuffle of words.
template <int (*shuffle)(__lane_mask, int, int, int), class T> __DEVICE T exchange(__lane_mask mask, T value, int lane, int width)
{
    constexpr bool scalar = !__is_class(T) && !__is_union(T);
    if constexpr (sizeof(T) == 4 && scalar) {
        return __builtin_bit_cast(T, shuffle(mask, __builtin_bit_cast(int, value), lane, width));
    } else if constexpr (sizeof(T) == 8 && scalar) {
        auto bits = __builtin_bit_cast(unsigned long long, value);
        unsigned long long low = (unsigned)shuffle(mask, bits, lane, width);
        unsigned long long high = (unsigned)shuffle(mask, bits >> 32, lane, width);
        return __builtin_bit_cast(T, high << 32 | low);
    } else {
        int words[(sizeof(T) + 3) / 4] = {};
        __builtin_memcpy(words, (const void *)&value, sizeof(T));
        for (int &word : words)
            word = shuffle(mask, word, lane, width);
        __builtin_memcpy((void *)&value, words, sizeof(T));
        return value;
    }
}

// promoted is what the overloads of a shuffle make of a type: small integers become int.
template <class T, bool integer> struct promote { typedef T type; };
template <class T> struct promote<T, true> { typedef decltype(+T()) type; };
template <class T> struct promotion : promote<T, __is_integral(T)> {};
template <class T> using promoted = typename promotion<T>::type;
} // namespace __oclsim

#define __SHUFFLE(mode)                                                                            \
    template <class T> __DEVICE __oclsim::promoted<T> __shfl##mode##_sync(__lane_mask mask, T value, int lane, int width = warpSize) \
    {                                                                                              \
        return __oclsim::exchange<__shuffle##mode, __oclsim::promoted<T>>(mask, value, lane, width); \
    }                                                                                              \
    template <class T> __DEVICE __oclsim::promoted<T> __shfl##mode(T value, int lane, int width = warpSize) \
    {                                                                                              \
        return __shfl##mode##_sync(__activemask(), value, lane, width);                            \
    }
__SHUFFLE() __SHUFFLE(_up) __SHUFFLE(_down) __SHUFFLE(_xor)
#undef __SHUFFLE

__DEVICE __lane_mask __ballot(int predicate) { return __ballot_sync(__activemask(), predicate); }
__DEVICE int __all(int predicate) { return __all_sync(__activemask(), predicate); }
__DEVICE int __any(int predicate) { return __any_sync(__activemask(), predicate); }

template <class T> __DEVICE __lane_mask __match_any_sync(__lane_mask mask, T value)
{
    __oclsim::promoted<T> key = value;
    if constexpr (sizeof(key) == 4)
        return __match(mask, __builtin_bit_cast(unsigned, key));
    else
        return __match(mask, __builtin_bit_cast(unsigned long long, key));
}

template <class T> __DEVICE __lane_mask __match_all_sync(__lane_mask mask, T value, int *same)
{
    __lane_mask peers = __match_any_sync(mask, value);
    *same = peers == __ballot_sync(mask, 1);
    return peers & -(__lane_mask)*same;
}
