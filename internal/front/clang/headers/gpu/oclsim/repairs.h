// What oclsim writes into its copy of a file that nvcc accepts and clang does not.
#pragma once

namespace __oclsim {
template <class T, size_t alignment> union alignas(alignment) unconstructed {
    T value;
    __device__ unconstructed() {}
    __device__ ~unconstructed() {}
};
} // namespace __oclsim

// This declares a __shared__ variable like the member of a struct, and does not run its constructor.
#define __OCLSIM_UNCONSTRUCTED(Members, name)                                                      \
    auto &name = *({                                                                               \
        __shared__ __oclsim::unconstructed<decltype(Members::name), alignof(Members)> name;        \
        &name.value;                                                                               \
    });

#ifdef __OCLSIM_ON_DEVICE
#define __OCLSIM_INLINE_ON_DEVICE __inline__
#else
#define __OCLSIM_INLINE_ON_DEVICE
#endif
