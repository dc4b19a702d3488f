// A thread's asynchronous copies, which go on until it waits for their group.
#pragma once

extern "C" {
__device__ void __oclsim_group_copy(void *to, const void *from, unsigned size, unsigned read);
__device__ void __oclsim_group_commit();
__device__ void __oclsim_group_wait(size_t groups_left);
}

namespace __oclsim {
// copy_async reads some bytes, and makes up the size with zeros.
__DEVICE void copy_async(void *to, const void *from, size_t size, unsigned read)
{
    switch (size) { // the built-in takes a literal
    case 1: return __oclsim_group_copy(to, from, 1, read);
    case 4: return __oclsim_group_copy(to, from, 4, read);
    case 8: return __oclsim_group_copy(to, from, 8, read);
    default: return __oclsim_group_copy(to, from, 16, read);
    }
}
} // namespace __oclsim
