// Unlike CUDA's, HIP's vector types have operators, which work element by element.
#pragma once

namespace __oclsim {
template <class Vec> struct vector_of {};
template <class T, int Length> struct vector_traits { typedef T element; static constexpr int length = Length; };
#define __TRAITS(name, T)                                                                          \
    template <> struct vector_of<name##1> : vector_traits<T, 1> {};                                \
    template <> struct vector_of<name##2> : vector_traits<T, 2> {};                                \
    template <> struct vector_of<name##3> : vector_traits<T, 3> {};                                \
    template <> struct vector_of<name##4> : vector_traits<T, 4> {};
__EACH_ELEMENT_TYPE(__TRAITS)
#undef __TRAITS
template <class Vec> using element = typename vector_of<Vec>::element;

template <class Vec, class Function> __ANYWHERE Vec each(const Vec &a, const Vec &b, Function f)
{
    typedef element<Vec> T;
    if constexpr (vector_of<Vec>::length == 1)
        return {T(f(a.x, b.x))};
    else if constexpr (vector_of<Vec>::length == 2)
        return {T(f(a.x, b.x)), T(f(a.y, b.y))};
    else if constexpr (vector_of<Vec>::length == 3)
        return {T(f(a.x, b.x)), T(f(a.y, b.y)), T(f(a.z, b.z))};
    else
        return {T(f(a.x, b.x)), T(f(a.y, b.y)), T(f(a.z, b.z)), T(f(a.w, b.w))};
}
template <class Vec> __ANYWHERE Vec splat(element<Vec> s) { return each(Vec{}, Vec{}, [=](auto, auto) { return s; }); }
} // namespace __oclsim

#define __FOR_VECTORS template <class Vec, class T = __oclsim::element<Vec>> __ANYWHERE
#define __OPERATOR(op)                                                                             \
    __FOR_VECTORS Vec operator op(const Vec &a, const Vec &b) { return __oclsim::each(a, b, [](T x, T y) { return x op y; }); } \
    __FOR_VECTORS Vec operator op(const Vec &a, __oclsim::element<Vec> b) { return a op __oclsim::splat<Vec>(b); } \
    __FOR_VECTORS Vec operator op(__oclsim::element<Vec> a, const Vec &b) { return __oclsim::splat<Vec>(a) op b; } \
    __FOR_VECTORS Vec &operator op##=(Vec &a, const Vec &b) { return a = a op b; }                       \
    __FOR_VECTORS Vec &operator op##=(Vec &a, __oclsim::element<Vec> b) { return a = a op b; }
__OPERATOR(+) __OPERATOR(-) __OPERATOR(*) __OPERATOR(/) __OPERATOR(%)
__OPERATOR(&) __OPERATOR(|) __OPERATOR(^) __OPERATOR(<<) __OPERATOR(>>)
__FOR_VECTORS Vec operator-(const Vec &a) { return __oclsim::each(a, a, [](T x, T) { return -x; }); }
__FOR_VECTORS Vec operator~(const Vec &a) { return __oclsim::each(a, a, [](T x, T) { return ~x; }); }
__FOR_VECTORS bool operator==(const Vec &a, const Vec &b)
{
    bool same = true;
    __oclsim::each(a, b, [&](T x, T y) { return same &= x == y; });
    return same;
}
__FOR_VECTORS bool operator!=(const Vec &a, const Vec &b) { return !(a == b); }
#undef __OPERATOR
#undef __FOR_VECTORS
