// Unlike CUDA's, HIP's vector types have operators, which work element by element.
#pragma once

namespace __oclsim {
template <class V> struct vector_of {};
template <class T, int N> struct vector_traits { typedef T element; static constexpr int length = N; };
#define __TRAITS(name, T)                                                                          \
    template <> struct vector_of<name##1> : vector_traits<T, 1> {};                                \
    template <> struct vector_of<name##2> : vector_traits<T, 2> {};                                \
    template <> struct vector_of<name##3> : vector_traits<T, 3> {};                                \
    template <> struct vector_of<name##4> : vector_traits<T, 4> {};
__EACH_ELEMENT_TYPE(__TRAITS)
#undef __TRAITS
template <class V> using element = typename vector_of<V>::element;

template <class V, class F> __ANYWHERE V each(const V &a, const V &b, F f)
{
    typedef element<V> T;
    if constexpr (vector_of<V>::length == 1)
        return {T(f(a.x, b.x))};
    else if constexpr (vector_of<V>::length == 2)
        return {T(f(a.x, b.x)), T(f(a.y, b.y))};
    else if constexpr (vector_of<V>::length == 3)
        return {T(f(a.x, b.x)), T(f(a.y, b.y)), T(f(a.z, b.z))};
    else
        return {T(f(a.x, b.x)), T(f(a.y, b.y)), T(f(a.z, b.z)), T(f(a.w, b.w))};
}
template <class V> __ANYWHERE V splat(element<V> s) { return each(V{}, V{}, [=](auto, auto) { return s; }); }
} // namespace __oclsim

#define __FOR_VECTORS template <class V, class T = __oclsim::element<V>> __ANYWHERE
#define __OPERATOR(op)                                                                             \
    __FOR_VECTORS V operator op(const V &a, const V &b) { return __oclsim::each(a, b, [](T x, T y) { return x op y; }); } \
    __FOR_VECTORS V operator op(const V &a, __oclsim::element<V> b) { return a op __oclsim::splat<V>(b); } \
    __FOR_VECTORS V operator op(__oclsim::element<V> a, const V &b) { return __oclsim::splat<V>(a) op b; } \
    __FOR_VECTORS V &operator op##=(V &a, const V &b) { return a = a op b; }                       \
    __FOR_VECTORS V &operator op##=(V &a, __oclsim::element<V> b) { return a = a op b; }
__OPERATOR(+) __OPERATOR(-) __OPERATOR(*) __OPERATOR(/) __OPERATOR(%)
__OPERATOR(&) __OPERATOR(|) __OPERATOR(^) __OPERATOR(<<) __OPERATOR(>>)
__FOR_VECTORS V operator-(const V &a) { return __oclsim::each(a, a, [](T x, T) { return -x; }); }
__FOR_VECTORS V operator~(const V &a) { return __oclsim::each(a, a, [](T x, T) { return ~x; }); }
__FOR_VECTORS bool operator==(const V &a, const V &b)
{
    bool same = true;
    __oclsim::each(a, b, [&](T x, T y) { return same &= x == y; });
    return same;
}
__FOR_VECTORS bool operator!=(const V &a, const V &b) { return !(a == b); }
#undef __OPERATOR
#undef __FOR_VECTORS
