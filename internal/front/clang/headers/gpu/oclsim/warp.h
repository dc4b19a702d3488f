// Shuffles for every type. The including file defines __lane_mask, warpSize, __activemask, and the
// functions __shuffle, __shuffle_up, __shuffle_down and __shuffle_xor on one word.
#pragma once

namespace __oclsim {
// exchange passes a value of any type through a shuffle of words.
template <int (*_Shuffle)(__lane_mask, int, int, int), class _Tp> __DEVICE _Tp exchange(__lane_mask mask, _Tp value, int lane, int width)
{
    constexpr bool scalar = !__is_class(_Tp) && !__is_union(_Tp);
    if constexpr (sizeof(_Tp) == 4 && scalar) {
        return __builtin_bit_cast(_Tp, _Shuffle(mask, __builtin_bit_cast(int, value), lane, width));
    } else if constexpr (sizeof(_Tp) == 8 && scalar) {
        auto bits = __builtin_bit_cast(unsigned long long, value);
        unsigned long long low = (unsigned)_Shuffle(mask, bits, lane, width);
        unsigned long long high = (unsigned)_Shuffle(mask, bits >> 32, lane, width);
        return __builtin_bit_cast(_Tp, high << 32 | low);
    } else {
        int words[(sizeof(_Tp) + 3) / 4] = {};
        __builtin_memcpy(words, (const void *)&value, sizeof(_Tp));
        for (int &word : words)
            word = _Shuffle(mask, word, lane, width);
        __builtin_memcpy((void *)&value, words, sizeof(_Tp));
        return value;
    }
}

// promoted is what the overloads of a shuffle make of a type: small integers become int.
template <class _Tp, bool _Integer> struct promote { typedef _Tp type; };
template <class _Tp> struct promote<_Tp, true> { typedef decltype(+_Tp()) type; };
template <class _Tp> struct promotion : promote<_Tp, __is_integral(_Tp)> {};
template <class _Tp> using promoted = typename promotion<_Tp>::type;
} // namespace __oclsim

#define __SHUFFLE(mode)                                                                            \
    template <class _Tp> __DEVICE __oclsim::promoted<_Tp> __shfl##mode##_sync(__lane_mask mask, _Tp value, int lane, int width = warpSize) \
    {                                                                                              \
        return __oclsim::exchange<__shuffle##mode, __oclsim::promoted<_Tp>>(mask, value, lane, width); \
    }                                                                                              \
    template <class _Tp> __DEVICE __oclsim::promoted<_Tp> __shfl##mode(_Tp value, int lane, int width = warpSize) \
    {                                                                                              \
        return __shfl##mode##_sync(__activemask(), value, lane, width);                            \
    }
__SHUFFLE() __SHUFFLE(_up) __SHUFFLE(_down) __SHUFFLE(_xor)
#undef __SHUFFLE

__DEVICE __lane_mask __ballot(int predicate) { return __ballot_sync(__activemask(), predicate); }
__DEVICE int __all(int predicate) { return __all_sync(__activemask(), predicate); }
__DEVICE int __any(int predicate) { return __any_sync(__activemask(), predicate); }

template <class _Tp> __DEVICE __lane_mask __match_any_sync(__lane_mask mask, _Tp value)
{
    __oclsim::promoted<_Tp> key = value;
    if constexpr (sizeof(key) == 4)
        return __match(mask, __builtin_bit_cast(unsigned, key));
    else
        return __match(mask, __builtin_bit_cast(unsigned long long, key));
}

template <class _Tp> __DEVICE __lane_mask __match_all_sync(__lane_mask mask, _Tp value, int *same)
{
    __lane_mask peers = __match_any_sync(mask, value);
    *same = peers == __ballot_sync(mask, 1);
    return peers & -(__lane_mask)*same;
}
