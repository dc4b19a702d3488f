// Matrix operations of a warp. They have no definitions, so a kernel that uses one is refused and the
// file's others run.
#pragma once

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

template <class T> struct __stored { typedef T type; };
template <> struct __stored<precision::tf32> { typedef float type; };

template <class Use, int Rows, int Columns, int Depth, class T, class Layout = void> struct fragment {
    typedef typename __stored<T>::type element_type;
    enum { num_elements = Rows * Columns / warpSize };
    element_type x[num_elements];
};

template <class Fragment, class T> __device__ void fill_fragment(Fragment &, const T &);
template <class Fragment, class T> __device__ void load_matrix_sync(Fragment &, const T *, unsigned stride, layout_t = mem_row_major);
template <class Fragment, class T> __device__ void store_matrix_sync(T *, const Fragment &, unsigned stride, layout_t);
template <class Sum, class Left, class Right, class Addend> __device__ void mma_sync(Sum &, const Left &, const Right &, const Addend &, bool saturate = false);
__device__ float __float_to_tf32(float);
} // namespace wmma
} // namespace nvcuda
