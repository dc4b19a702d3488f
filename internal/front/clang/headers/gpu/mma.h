// Matrix operations of a warp. Each lane holds the elements of a fragment that it would on a GPU.
#pragma once
#pragma GCC system_header

#include <cuda_bf16.h>
#include <cuda_fp16.h>

namespace nvcuda {
namespace wmma {
struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };
namespace precision { struct tf32; }

namespace experimental {
namespace precision {
struct s4;
struct u4;
struct b1;
} // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND = 2 };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
} // namespace experimental

// The built-ins take a fragment as eight words, and each of PTX's names as a constant with its characters.
typedef unsigned __words __attribute__((ext_vector_type(8)));
typedef unsigned long long __name;
constexpr __name __named(const char *text) { return *text ? *text | __named(text + 1) << 8 : 0; }
enum : __name { __row = __named("row"), __col = __named("col"), __sat = __named("sat"), __and = __named("and"), __xor = __named("xor") };

extern "C" {
__device__ __words __oclsim_wmma_load_matrix_sync(int m, int n, int k, __name role, __name format, __name layout, const void *, unsigned stride);
__device__ void __oclsim_wmma_store_matrix_sync(int m, int n, int k, __name role, __name format, __name layout, void *, unsigned stride, __words);
__device__ __words __oclsim_wmma_mma_sync(int m, int n, int k, __name d, __name factors, __name c, __name modifier, __words, __words, __words);
}

template <class _Tp> struct __format;
#define __FORMAT(T, text, width, Stored, Pointee)                                                  \
    template <> struct __format<T> {                                                               \
        enum : __name { name = __named(text), bits = width };                                      \
        typedef Stored stored;                                                                     \
        typedef Pointee pointee;                                                                   \
    };
#define __PLAIN(T, text) __FORMAT(T, text, 8 * sizeof(T), T, T)
__PLAIN(__half, "f16") __PLAIN(__nv_bfloat16, "bf16") __PLAIN(float, "f32") __PLAIN(double, "f64")
__PLAIN(signed char, "s8") __PLAIN(unsigned char, "u8") __PLAIN(int, "s32")
__FORMAT(precision::tf32, "tf32", 32, float, float)
__FORMAT(experimental::precision::s4, "s4", 4, int, void)
__FORMAT(experimental::precision::u4, "u4", 4, unsigned, void)
__FORMAT(experimental::precision::b1, "b1", 1, unsigned, void)
#undef __PLAIN
#undef __FORMAT

template <class _Layout> struct __layout { enum : __name { name = __row }; };
template <> struct __layout<col_major> { enum : __name { name = __col }; };

// A lane has 16 halves of either factor, whatever the shape. Those that it does not need repeat the others.
template <class _Use, int _Mp, int _Np, int _Kp, class _Tp> struct __role {
    enum : __name { name = __named("c"), elements = _Mp * _Np / 32 };
};
template <int _Mp, int _Np, int _Kp, class _Tp> struct __role<matrix_a, _Mp, _Np, _Kp, _Tp> {
    enum : __name { name = __named("a"), elements = __is_same(_Tp, __half) ? 16 : _Mp * _Kp / 32 };
};
template <int _Mp, int _Np, int _Kp, class _Tp> struct __role<matrix_b, _Mp, _Np, _Kp, _Tp> {
    enum : __name { name = __named("b"), elements = __is_same(_Tp, __half) ? 16 : _Kp * _Np / 32 };
};

template <class _Use, int _Mp, int _Np, int _Kp, class _Tp, class _Layout = void> struct fragment {
    typedef typename __format<_Tp>::stored storage_element_type;
    typedef storage_element_type element_type;
    enum {
        num_elements = __role<_Use, _Mp, _Np, _Kp, _Tp>::elements,
        num_storage_elements = num_elements * __format<_Tp>::bits / (8 * sizeof(storage_element_type))
    };
    __align__(4) __align__(alignof(storage_element_type)) storage_element_type x[num_storage_elements];

    // Nothing here loops over the elements, so that they can stay in registers.
    __device__ __words __get() const
    {
        __words words = 0;
        __builtin_memcpy(&words, x, sizeof x);
        return words;
    }
    __device__ void __set(__words words) { __builtin_memcpy(x, &words, sizeof x); }
};

template <class _Use, int _Mp, int _Np, int _Kp, class _Tp, class _Layout>
__device__ void fill_fragment(fragment<_Use, _Mp, _Np, _Kp, _Tp, _Layout> &a, const typename __format<_Tp>::stored &value)
{
    typedef unsigned long long _Wide;
    typedef _Wide _Repeated __attribute__((ext_vector_type(4)));
    constexpr _Wide mask = ~_Wide(0) >> (64 - __format<_Tp>::bits);
    _Wide bits = 0;
    __builtin_memcpy(&bits, &value, sizeof value);
    _Repeated repeated = (bits & mask) * (~_Wide(0) / mask);
    a.__set(__builtin_bit_cast(__words, repeated));
}

#define __STORED(Use, layout) _Mp, _Np, _Kp, __role<Use, _Mp, _Np, _Kp, _Tp>::name, __format<_Tp>::name, layout, p, stride

template <class _Use, int _Mp, int _Np, int _Kp, class _Tp, class _Layout>
__device__ void load_matrix_sync(fragment<_Use, _Mp, _Np, _Kp, _Tp, _Layout> &a, const typename __format<_Tp>::pointee *p, unsigned stride)
{
    static_assert(!__is_same(_Use, accumulator), "loading an accumulator needs mem_row_major or mem_col_major");
    a.__set(__oclsim_wmma_load_matrix_sync(__STORED(_Use, __layout<_Layout>::name)));
}

template <int _Mp, int _Np, int _Kp, class _Tp>
__device__ void load_matrix_sync(fragment<accumulator, _Mp, _Np, _Kp, _Tp> &a, const typename __format<_Tp>::pointee *p, unsigned stride, layout_t layout)
{
    if (layout == mem_row_major)
        a.__set(__oclsim_wmma_load_matrix_sync(__STORED(accumulator, __row)));
    else
        a.__set(__oclsim_wmma_load_matrix_sync(__STORED(accumulator, __col)));
}

template <int _Mp, int _Np, int _Kp, class _Tp>
__device__ void store_matrix_sync(typename __format<_Tp>::pointee *p, const fragment<accumulator, _Mp, _Np, _Kp, _Tp> &a, unsigned stride, layout_t layout)
{
    if (layout == mem_row_major)
        __oclsim_wmma_store_matrix_sync(__STORED(accumulator, __row), a.__get());
    else
        __oclsim_wmma_store_matrix_sync(__STORED(accumulator, __col), a.__get());
}
#undef __STORED

#define __PRODUCT(function, ...)                                                                   \
    template <int _Mp, int _Np, int _Kp, class _Dp, class _Tp, class _LayoutA, class _LayoutB, class _Cp> \
    __device__ void function(fragment<accumulator, _Mp, _Np, _Kp, _Dp> &d, const fragment<matrix_a, _Mp, _Np, _Kp, _Tp, _LayoutA> &a, \
                             const fragment<matrix_b, _Mp, _Np, _Kp, _Tp, _LayoutB> &b, const fragment<accumulator, _Mp, _Np, _Kp, _Cp> &c, __VA_ARGS__)
#define __MULTIPLY(modifier)                                                                       \
    d.__set(__oclsim_wmma_mma_sync(_Mp, _Np, _Kp, __format<_Dp>::name, __format<_Tp>::name, __format<_Cp>::name, modifier, a.__get(), b.__get(), c.__get()))

// PTX saturates only sums of integers.
__PRODUCT(mma_sync, bool saturate = false)
{
    if (__is_same(_Dp, int) && saturate)
        __MULTIPLY(__sat);
    else
        __MULTIPLY(0);
}

__PRODUCT(bmma_sync, experimental::bmmaBitOp combine = experimental::bmmaBitOpXOR,
          experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC)
{
    if (combine == experimental::bmmaBitOpAND)
        __MULTIPLY(__and);
    else
        __MULTIPLY(__xor);
}
#undef __MULTIPLY
#undef __PRODUCT

static __inline__ __device__ float __float_to_tf32(float x)
{
    asm("cvt.rna.tf32.f32 %0, %0;" : "+f"(x));
    return x;
}
} // namespace wmma
} // namespace nvcuda
