// AMDGCN's intrinsics, OCML and OCKL, called as AMD's headers call them. A wrong value traps.
#define GLOBAL extern "C" __attribute__((global))
#define DEVICE extern "C" __attribute__((device))
#define CHECK(condition) if (!(condition)) __builtin_trap()
DEVICE int printf(const char *, ...);
DEVICE unsigned long __ockl_get_local_size(unsigned), __ockl_get_num_groups(unsigned);
DEVICE int __ockl_wfall_i32(int), __ockl_wfred_max_i32(int), __ockl_wgred_add_i32(int), __ocml_isinf_f32(float);
DEVICE unsigned __ockl_mul_hi_u32(unsigned, unsigned), __ockl_activelane_u32();
DEVICE float __ocml_native_exp2_f32(float), __ocml_add_rtp_f32(float, float), __ocml_len3_f32(float, float, float);
DEVICE float __ocml_cvtrtz_f32_u32(unsigned), __ocml_frexp_f32(float, __attribute__((address_space(5))) int *);
DEVICE double __ocml_pown_f64(double, int), __ocml_ncdf_f64(double);

GLOBAL void check(int *zeros)
{
    __attribute__((shared)) unsigned shared[64];
    int t = __builtin_amdgcn_workitem_id_x(), zero = zeros[t], exponent;
    float one = zero + 1;
    CHECK(__builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0)) == t && __builtin_amdgcn_workgroup_id_x() == 0);
    CHECK(__builtin_amdgcn_workgroup_size_x() == 64 && __builtin_amdgcn_grid_size_x() == 64 && __builtin_amdgcn_workgroup_size_y() == 1);
    CHECK(__ockl_get_local_size(0) == 64 && __ockl_get_num_groups(0) == 1);
    shared[t] = t;
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
    CHECK(shared[63 - t] == 63 - t);
    __builtin_amdgcn_wave_barrier();
    CHECK(__builtin_amdgcn_atomic_inc32(&shared[t], 9, __ATOMIC_RELAXED, "agent") == t && shared[t] == (t < 9 ? t + 1 : 0));
    asm volatile("s_waitcnt lgkmcnt(0)");
    asm volatile("" : "+v"(zero));

    CHECK(__builtin_amdgcn_ds_bpermute(4 * (t + 33), t) == (t + 33) % 64);
    CHECK(__builtin_amdgcn_ds_swizzle(t, 0x041f) == (t ^ 1));
    CHECK(__builtin_amdgcn_ds_swizzle(t, 0x801b) == (t ^ 3));
    CHECK(__builtin_amdgcn_readlane(t, 40) == 40);
    CHECK(__builtin_amdgcn_uicmp(t, 60, 34) == 7ull << 61);
    CHECK(__ockl_wfall_i32(t < 64));
    CHECK(__ockl_wfred_max_i32(t - 5) == 58);
    CHECK(__ockl_wgred_add_i32(2) == 128);
    if (t >= 10) {
        CHECK(__builtin_amdgcn_readfirstlane(t) == 10);
        CHECK(__ockl_activelane_u32() == t - 10);
    }

    CHECK(__builtin_amdgcn_rcpf(4 * one) == 0.25f && __builtin_amdgcn_sinf(one / 4) == 1 && __builtin_amdgcn_fmed3f(one, 5, 3) == 3);
    CHECK(__builtin_amdgcn_ubfe(0xf0 + zero, 4, 3 + zero) == 7 && __builtin_amdgcn_sbfe(0xf0 + zero, 4, 3 + zero) == -1);
    CHECK(__ocml_native_exp2_f32(3) == 8 && __ocml_add_rtp_f32(1, 1e-30f) > 1 && __ocml_len3_f32(2, 3, 6) == 7 && !__ocml_isinf_f32(1));
    CHECK(__ocml_cvtrtz_f32_u32(~0u) == 4294967040.0f && __ocml_pown_f64(2, -2) == 0.25 && __ocml_ncdf_f64(0) == 0.5);
    CHECK(__ocml_frexp_f32(8, (__attribute__((address_space(5))) int *)&exponent) == 0.5f && exponent == 4 && __ockl_mul_hi_u32(~0u, 16) == 15);
    if (t == 63)
        printf("lane %d of %u: %.2f %s\n", t, 64, one * 1.5, zero ? "wrong" : "ok");
}

GLOBAL void unfenced(int *p)
{
    if (__builtin_amdgcn_workitem_id_x() == 0) {
        p[1] = 1;
        __hip_atomic_exchange(p, 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
    } else {
        while (__hip_atomic_fetch_add(p, 0, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT) == 0) {}
        p[2] = p[1];
    }
}
