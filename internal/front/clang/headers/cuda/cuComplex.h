#pragma once

#define __COMPLEX(Complex, T, f)                                                                   \
    typedef T##2 Complex;                                                                          \
    __ANYWHERE Complex make_##Complex(T real, T imaginary) { return {real, imaginary}; }           \
    __ANYWHERE T cuCreal##f(Complex a) { return a.x; }                                             \
    __ANYWHERE T cuCimag##f(Complex a) { return a.y; }                                             \
    __ANYWHERE T cuCabs##f(Complex a) { return hypot##f(a.x, a.y); }                               \
    __ANYWHERE Complex cuConj##f(Complex a) { return {a.x, -a.y}; }                                \
    __ANYWHERE Complex cuCadd##f(Complex a, Complex b) { return {a.x + b.x, a.y + b.y}; }          \
    __ANYWHERE Complex cuCsub##f(Complex a, Complex b) { return {a.x - b.x, a.y - b.y}; }          \
    __ANYWHERE Complex cuCmul##f(Complex a, Complex b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; } \
    __ANYWHERE Complex cuCfma##f(Complex a, Complex b, Complex c) { return cuCadd##f(cuCmul##f(a, b), c); } \
    __ANYWHERE Complex cuCdiv##f(Complex a, Complex b)                                             \
    {                                                                                              \
        T _Complex quotient = __builtin_complex(a.x, a.y) / __builtin_complex(b.x, b.y);           \
        return {__real__ quotient, __imag__ quotient};                                             \
    }
__COMPLEX(cuFloatComplex, float, f) __COMPLEX(cuDoubleComplex, double, )
#undef __COMPLEX

typedef cuFloatComplex cuComplex;
__ANYWHERE cuComplex make_cuComplex(float real, float imaginary) { return {real, imaginary}; }
__ANYWHERE cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a) { return {a.x, a.y}; }
__ANYWHERE cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a) { return {(float)a.x, (float)a.y}; }
