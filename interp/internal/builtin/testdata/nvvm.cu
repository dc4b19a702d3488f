// NVVM's intrinsics and libdevice, called as NVIDIA's headers call them. A wrong value traps.
#define GLOBAL extern "C" __attribute__((global))
#define DEVICE extern "C" __attribute__((device))
#define CHECK(condition) if (!(condition)) __builtin_trap()
DEVICE int printf(const char *, ...);
DEVICE float __nv_fast_expf(float);
DEVICE double __nv_pow(double, double);
DEVICE int __nv_isnanf(float);
DEVICE unsigned short __nv_float2half_rn(float);

GLOBAL void check(int *zeros)
{
    __attribute__((shared)) int shared[64];
    int t = __nvvm_read_ptx_sreg_tid_x(), lane = __nvvm_read_ptx_sreg_laneid(), zero = __nvvm_ldg_i(&zeros[63]);
    float one = zero + 1;
    CHECK(lane == t % 32 && __nvvm_read_ptx_sreg_ntid_x() == 64 && __nvvm_read_ptx_sreg_lanemask_lt() == (1u << lane) - 1);
    shared[t] = t;
    __syncthreads();
    CHECK(shared[63 - t] == 63 - t && __nvvm_isspacep_shared(&shared[t]) && !__nvvm_isspacep_shared(zeros));
    int isParameter;
    asm("{ .reg .pred p; isspacep.param p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(isParameter) : "l"(&one));
    CHECK(!isParameter);
    CHECK(__nvvm_bar0_popc(t % 4) == 48);
    CHECK(__nvvm_bar0_or(t == 5));
    CHECK(!__nvvm_bar0_and(t != 5));
    __nvvm_bar_sync(0);
    __nvvm_bar_warp_sync(~0u);
    CHECK(__nvvm_shfl_sync_down_f32(~0u, t, 1, 31) == t + (lane < 31));
    CHECK(__nvvm_vote_ballot_sync(~0u, t % 2) == 0xaaaaaaaa);
    CHECK(__nvvm_match_any_sync_i64(~0u, (long long)(t / 16) << 40) == 0xffffu << (lane & 16));
    int same;
    CHECK(__nvvm_match_all_sync_i32p(~0u, zero, &same) == ~0u && same);
    CHECK(__nvvm_redux_sync_umax(lane - 1, ~0u) == -1);
    CHECK(__nvvm_redux_sync_min(lane - 1, ~0u) == -1);

    CHECK(__nvvm_atom_cta_add_gen_i(&shared[t], 2) == t);
    CHECK(__nvvm_atom_inc_gen_ui((unsigned *)&shared[t], 1) == t + 2);
    CHECK(__nvvm_atom_sys_cas_gen_i(&shared[t], 0, 7) == 0 && shared[t] == 7);
    __nvvm_membar_cta();

    CHECK(__nvvm_add_rp_f(one, 1e-30f) > 1 && __nvvm_fma_rz_d(one, one, -1e-30) < 1 && __nvvm_ex2_approx_f(one) == 2);
    CHECK(__nvvm_f2i_rm(-one / 2) == -1 && __nvvm_d2f_rz(0.1 * one) < 0.1 && __nvvm_d2i_hi(one) == 0x3ff00000);
    CHECK(__nvvm_mulhi_ui(~zero, 16) == 15 && __nvvm_mul24_i(0x1000002 + zero, 3) == 6 && __nvvm_prmt(0x44332211, zero, 0x0123) == 0x11223344);
    CHECK(__nvvm_saturate_f(3 * one) == 1 && __nvvm_fmax_ftz_f(one * 1e-40f, -1) == 0 && __nvvm_rsqrt_approx_f(4 * one) == 0.5f);
    CHECK(__nv_fast_expf(zero) == 1 && __nv_pow(2 * one, 10) == 1024 && !__nv_isnanf(one) && __nv_float2half_rn(one) == 0x3c00);
    if (t == 63)
        printf("lane %d of %u: %.2f %s\n", t, 64, one * 1.5, zero ? "wrong" : "ok");
}

// Clang calls these atomics sequentially consistent, but they order nothing.
GLOBAL void unfenced(int *p)
{
    if (__nvvm_read_ptx_sreg_tid_x() == 0) {
        p[1] = 1;
        __nvvm_atom_xchg_gen_i(p, 1);
    } else {
        while (__nvvm_atom_add_gen_i(p, 0) == 0) {}
        p[2] = p[1];
    }
}
