// What oclsim writes into its copy of a file that nvcc accepts and clang does not.
#pragma once

namespace __oclsim {
template <class _Tp, size_t _Alignment> union alignas(_Alignment) unconstructed {
    _Tp value;
    __device__ unconstructed() {}
    __device__ ~unconstructed() {}
};

template <class _Result> __device__ _Result host_call(const char *call, const char *file, unsigned line, const char *function)
{
    __assertfail(call, file, line, function, 1);
}
} // namespace __oclsim

// This declares a __shared__ variable like the member of a struct, and does not run its constructor.
#define __OCLSIM_UNCONSTRUCTED(Members, name)                                                      \
    auto &name = *({                                                                               \
        __shared__ __oclsim::unconstructed<decltype(Members::name), alignof(Members)> name;        \
        &name.value;                                                                               \
    });

#ifdef __OCLSIM_ON_DEVICE
#define __OCLSIM_INLINE_ON_DEVICE __inline__
#define __OCLSIM_HOST_CALL(...) __oclsim::host_call<decltype(__VA_ARGS__)>("only the host calls " #__VA_ARGS__, __FILE__, __LINE__, __func__)
#else
#define __OCLSIM_HOST_CALL(...) __VA_ARGS__
#define __OCLSIM_INLINE_ON_DEVICE
#endif
