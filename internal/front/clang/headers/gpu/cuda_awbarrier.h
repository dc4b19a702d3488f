// The primitive interface of barriers in shared memory.
#pragma once

typedef unsigned long long __mbarrier_t;
typedef unsigned long long __mbarrier_token_t;

__DEVICE unsigned __mbarrier_maximum_count() { return (1u << 20) - 1; }
__DEVICE void __mbarrier_init(__mbarrier_t *barrier, unsigned count) { asm volatile("mbarrier.init.b64 [%0], %1;" ::"l"(barrier), "r"(count)); }
__DEVICE void __mbarrier_inval(__mbarrier_t *barrier) { asm volatile("mbarrier.inval.b64 [%0];" ::"l"(barrier)); }

__DEVICE __mbarrier_token_t __mbarrier_arrive(__mbarrier_t *barrier)
{
    __mbarrier_token_t token;
    asm volatile("mbarrier.arrive.b64 %0, [%1];" : "=l"(token) : "l"(barrier));
    return token;
}

__DEVICE __mbarrier_token_t __mbarrier_arrive_and_drop(__mbarrier_t *barrier)
{
    __mbarrier_token_t token;
    asm volatile("mbarrier.arrive_drop.b64 %0, [%1];" : "=l"(token) : "l"(barrier));
    return token;
}

__DEVICE bool __mbarrier_test_wait(__mbarrier_t *barrier, __mbarrier_token_t token)
{
    unsigned over;
    asm volatile("{ .reg .pred p; mbarrier.test_wait.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }" : "=r"(over) : "l"(barrier), "l"(token));
    return over;
}

__DEVICE bool __mbarrier_test_wait_parity(__mbarrier_t *barrier, bool parity)
{
    unsigned over;
    asm volatile("{ .reg .pred p; mbarrier.test_wait.parity.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }" : "=r"(over) : "l"(barrier), "r"(+parity));
    return over;
}

// Giving up at once is within any time limit.
__DEVICE bool __mbarrier_try_wait(__mbarrier_t *barrier, __mbarrier_token_t token, unsigned) { return __mbarrier_test_wait(barrier, token); }
__DEVICE bool __mbarrier_try_wait_parity(__mbarrier_t *barrier, bool parity, unsigned) { return __mbarrier_test_wait_parity(barrier, parity); }

__DEVICE unsigned __mbarrier_token_pending_count(__mbarrier_token_t token)
{
    unsigned count;
    asm("mbarrier.pending_count.b64 %0, %1;" : "=r"(count) : "l"(token));
    return count;
}
