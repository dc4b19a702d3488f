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

template <class T> struct __format;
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

template <class Layout> struct __layout { enum : __name { name = __row }; };
template <> struct __layout<col_major> { enum : __name { name = __col }; };

// A lane has 16 halves of either factor, whatever the shape. Those that it does not need repeat the others.
template <class Use, int M, int N, int K, class T> struct __role {
    enum : __name { name = __named("c"), elements = M * N / 32 };
};
template <int M, int N, int K, class T> struct __role<matrix_a, M, N, K, T> {
    enum : __name { name = __named("a"), elements = __is_same(T, __half) ? 16 : M * K / 32 };
};
template <int M, int N, int K, class T> struct __role<matrix_b, M, N, K, T> {
    enum : __name { name = __named("b"), elements = __is_same(T, __half) ? 16 : K * N / 32 };
};

template <class Use, int M, int N, int K, class T, class Layout = void> struct fragment {
    typedef typename __format<T>::stored storage_element_type;
    typedef storage_element_type element_type;
    enum {
        num_elements = __role<Use, M, N, K, T>::elements,
        num_storage_elements = num_elements * __format<T>::bits / (8 * sizeof(storage_element_type))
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

template <class Use, int M, int N, int K, class T, class Layout>
__device__ void fill_fragment(fragment<Use, M, N, K, T, Layout> &a, const typename __format<T>::stored &value)
{
    typedef unsigned long long Wide;
    typedef Wide Repeated __attribute__((ext_vector_type(4)));
    constexpr Wide mask = ~Wide(0) >> (64 - __format<T>::bits);
    Wide bits = 0;
    __builtin_memcpy(&bits, &value, sizeof value);
    Repeated repeated = (bits & mask) * (~Wide(0) / mask);
    a.__set(__builtin_bit_cast(__words, repeated));
}

#define __STORED(Use, layout) M, N, K, __role<Use, M, N, K, T>::name, __format<T>::name, layout, p, stride

template <class Use, int M, int N, int K, class T, class Layout>
__device__ void load_matrix_sync(fragment<Use, M, N, K, T, Layout> &a, const typename __format<T>::pointee *p, unsigned stride)
{
    static_assert(!__is_same(Use, accumulator), "loading an accumulator needs mem_row_major or mem_col_major");
    a.__set(__oclsim_wmma_load_matrix_sync(__STORED(Use, __layout<Layout>::name)));
}

template <int M, int N, int K, class T>
__device__ void load_matrix_sync(fragment<accumulator, M, N, K, T> &a, const typename __format<T>::pointee *p, unsigned stride, layout_t layout)
{
    if (layout == mem_row_major)
        a.__set(__oclsim_wmma_load_matrix_sync(__STORED(accumulator, __row)));
    else
        a.__set(__oclsim_wmma_load_matrix_sync(__STORED(accumulator, __col)));
}

template <int M, int N, int K, class T>
__device__ void store_matrix_sync(typename __format<T>::pointee *p, const fragment<accumulator, M, N, K, T> &a, unsigned stride, layout_t layout)
{
    if (layout == mem_row_major)
        __oclsim_wmma_store_matrix_sync(__STORED(accumulator, __row), a.__get());
    else
        __oclsim_wmma_store_matrix_sync(__STORED(accumulator, __col), a.__get());
}
#undef __STORED

#define __PRODUCT(function, ...)                                                                   \
    template <int M, int N, int K, class D, class T, class LayoutA, class LayoutB, class C>        \
    __device__ void function(fragment<accumulator, M, N, K, D> &d, const fragment<matrix_a, M, N, K, T, LayoutA> &a, \
                             const fragment<matrix_b, M, N, K, T, LayoutB> &b, const fragment<accumulator, M, N, K, C> &c, __VA_ARGS__)
#define __MULTIPLY(modifier)                                                                       \
    d.__set(__oclsim_wmma_mma_sync(M, N, K, __format<D>::name, __format<T>::name, __format<C>::name, modifier, a.__get(), b.__get(), c.__get()))

// PTX saturates only sums of integers.
__PRODUCT(mma_sync, bool saturate = false)
{
    if (__is_same(D, int) && saturate)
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
