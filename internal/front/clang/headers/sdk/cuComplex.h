// Complex numbers, for C and C++.
#pragma once
#pragma GCC system_header

#include <math.h>
#include <oclsim/sides.h>
#include <vector_functions.h>

#define __COMPLEX(Complex, T, f)                                                                   \
    typedef T##2 Complex;                                                                          \
    __ANYWHERE Complex make_##Complex(T real, T imaginary) { return make_##T##2(real, imaginary); } \
    __ANYWHERE T cuCreal##f(Complex a) { return a.x; }                                             \
    __ANYWHERE T cuCimag##f(Complex a) { return a.y; }                                             \
    __ANYWHERE T cuCabs##f(Complex a) { return hypot##f(a.x, a.y); }                               \
    __ANYWHERE Complex cuConj##f(Complex a) { return make_##T##2(a.x, -a.y); }                     \
    __ANYWHERE Complex cuCadd##f(Complex a, Complex b) { return make_##T##2(a.x + b.x, a.y + b.y); } \
    __ANYWHERE Complex cuCsub##f(Complex a, Complex b) { return make_##T##2(a.x - b.x, a.y - b.y); } \
    __ANYWHERE Complex cuCmul##f(Complex a, Complex b) { return make_##T##2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); } \
    __ANYWHERE Complex cuCfma##f(Complex a, Complex b, Complex c) { return cuCadd##f(cuCmul##f(a, b), c); } \
    __ANYWHERE Complex cuCdiv##f(Complex a, Complex b)                                             \
    {                                                                                              \
        T scale = fmax##f(fabs##f(b.x), fabs##f(b.y)), x = b.x / scale, y = b.y / scale, square = x * x + y * y; \
        return make_##T##2((a.x / scale * x + a.y / scale * y) / square, (a.y / scale * x - a.x / scale * y) / square); \
    }
__COMPLEX(cuFloatComplex, float, f) __COMPLEX(cuDoubleComplex, double, )
#undef __COMPLEX

typedef cuFloatComplex cuComplex;
__ANYWHERE cuComplex make_cuComplex(float real, float imaginary) { return make_float2(real, imaginary); }
__ANYWHERE cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a) { return make_double2(a.x, a.y); }
__ANYWHERE cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a) { return make_float2((float)a.x, (float)a.y); }
