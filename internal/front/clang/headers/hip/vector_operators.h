// Unlike CUDA's, HIP's vector types have operators, which work element by element.
#pragma once

namespace __oclsim {
template <class _Vec> struct vector_of {};
template <class _Tp, int _Length> struct vector_traits { typedef _Tp element; static constexpr int length = _Length; };
#define __TRAITS(name, T)                                                                          \
    template <> struct vector_of<name##1> : vector_traits<T, 1> {};                                \
    template <> struct vector_of<name##2> : vector_traits<T, 2> {};                                \
    template <> struct vector_of<name##3> : vector_traits<T, 3> {};                                \
    template <> struct vector_of<name##4> : vector_traits<T, 4> {};
__EACH_ELEMENT_TYPE(__TRAITS)
#undef __TRAITS
template <class _Vec> using element = typename vector_of<_Vec>::element;

template <class _Vec, class _Function> __ANYWHERE _Vec each(const _Vec &a, const _Vec &b, _Function f)
{
    typedef element<_Vec> _Tp;
    if constexpr (vector_of<_Vec>::length == 1)
        return {_Tp(f(a.x, b.x))};
    else if constexpr (vector_of<_Vec>::length == 2)
        return {_Tp(f(a.x, b.x)), _Tp(f(a.y, b.y))};
    else if constexpr (vector_of<_Vec>::length == 3)
        return {_Tp(f(a.x, b.x)), _Tp(f(a.y, b.y)), _Tp(f(a.z, b.z))};
    else
        return {_Tp(f(a.x, b.x)), _Tp(f(a.y, b.y)), _Tp(f(a.z, b.z)), _Tp(f(a.w, b.w))};
}
template <class _Vec> __ANYWHERE _Vec splat(element<_Vec> s) { return each(_Vec{}, _Vec{}, [=](auto, auto) { return s; }); }
} // namespace __oclsim

#define __FOR_VECTORS template <class _Vec, class _Tp = __oclsim::element<_Vec>> __ANYWHERE
#define __OPERATOR(op)                                                                             \
    __FOR_VECTORS _Vec operator op(const _Vec &a, const _Vec &b) { return __oclsim::each(a, b, [](_Tp x, _Tp y) { return x op y; }); } \
    __FOR_VECTORS _Vec operator op(const _Vec &a, __oclsim::element<_Vec> b) { return a op __oclsim::splat<_Vec>(b); } \
    __FOR_VECTORS _Vec operator op(__oclsim::element<_Vec> a, const _Vec &b) { return __oclsim::splat<_Vec>(a) op b; } \
    __FOR_VECTORS _Vec &operator op##=(_Vec &a, const _Vec &b) { return a = a op b; }                    \
    __FOR_VECTORS _Vec &operator op##=(_Vec &a, __oclsim::element<_Vec> b) { return a = a op b; }
__OPERATOR(+) __OPERATOR(-) __OPERATOR(*) __OPERATOR(/) __OPERATOR(%)
__OPERATOR(&) __OPERATOR(|) __OPERATOR(^) __OPERATOR(<<) __OPERATOR(>>)
__FOR_VECTORS _Vec operator-(const _Vec &a) { return __oclsim::each(a, a, [](_Tp x, _Tp) { return -x; }); }
__FOR_VECTORS _Vec operator~(const _Vec &a) { return __oclsim::each(a, a, [](_Tp x, _Tp) { return ~x; }); }
__FOR_VECTORS bool operator==(const _Vec &a, const _Vec &b)
{
    bool same = true;
    __oclsim::each(a, b, [&](_Tp x, _Tp y) { return same &= x == y; });
    return same;
}
__FOR_VECTORS bool operator!=(const _Vec &a, const _Vec &b) { return !(a == b); }
#undef __OPERATOR
#undef __FOR_VECTORS
