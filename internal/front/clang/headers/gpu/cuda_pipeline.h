// The primitive interface of a thread's pipeline of copies from global to shared memory.
#pragma once

#include "cuda_awbarrier.h"
#include "oclsim/pipeline.h"

__DEVICE void __pipeline_memcpy_async(void *to, const void *from, size_t size_and_align, size_t zeros = 0)
{
    assert(size_and_align == 4 || size_and_align == 8 || size_and_align == 16);
    assert(__isShared(to) && !__isShared(from));
    __oclsim::copy_async(to, from, size_and_align, size_and_align - zeros);
}
__DEVICE void __pipeline_commit() { __oclsim_group_commit(); }
__DEVICE void __pipeline_wait_prior(size_t groups_left) { __oclsim_group_wait(groups_left); }
__DEVICE void __pipeline_arrive_on(__mbarrier_t *barrier) { asm volatile("cp.async.mbarrier.arrive.b64 [%0];" ::"l"(barrier)); }
