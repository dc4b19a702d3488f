// The 8-bit floats, DPX, atomics with an order, and PTX that libraries' headers use. See probe.cuh.
#include "probe.cuh"
#include <cuda_fp8.h>

typedef unsigned short u16;
#define PTX(T, r, text, ...) PROBE(__COUNTER__, text, 0, 0, 0, T v; asm volatile(text : "=" r(v) : __VA_ARGS__); out[thread()] = bits(v))
#define WORDS2(op) PTX(u32, "r", op " %0, %1, %2;", "r"(u(0)), "r"(u(1)))
#define WORDS3(op) PTX(u32, "r", op " %0, %1, %2, %3;", "r"(u(0)), "r"(u(1)), "r"(u(2)))

// small gives numbers of all sizes that the 8-bit formats have, with many ties.
__device__ float small(int k)
{
    u64 r = seeded(k + 4);
    u32 kept = r >> 40 & 1 ? 0x80780000 : 0x807fffff;
    return thread() % 4 < 2 ? f(k) : __uint_as_float((r & kept) | (108 + (r >> 48) % 37) << 23);
}
__device__ u32 halves(int k) { return __half_as_ushort(h(k)) | __half_as_ushort(h(k + 3)) << 16; }
__device__ u32 bfloats(int k) { return __bfloat16_as_ushort(b(k)) | __bfloat16_as_ushort(b(k + 3)) << 16; }
__device__ u16 everyByte() { return thread() % 256 | seeded(0) << 8; }

#define NARROWING(modifiers)                                                                       \
    PTX(u16, "h", "cvt.rn.satfinite." modifiers ".f32 %0, %1, %2;", "f"(small(0)), "f"(small(1)))  \
    PTX(u16, "h", "cvt.rn.satfinite." modifiers ".f16x2 %0, %1;", "r"(halves(0)))
NARROWING("e4m3x2") NARROWING("e5m2x2") NARROWING("relu.e4m3x2") NARROWING("relu.e5m2x2")
#define WIDENING(text) EXACT_AFTER(u32 v; asm(text " %0, %1;" : "=r"(v) : "h"(everyByte())), __halves2half2(__ushort_as_half(v), __ushort_as_half(v >> 16)))
WIDENING("cvt.rn.f16x2.e4m3x2") WIDENING("cvt.rn.f16x2.e5m2x2") WIDENING("cvt.rn.relu.f16x2.e4m3x2") WIDENING("cvt.rn.relu.f16x2.e5m2x2")
#define TO_TF32(text) EXACT_AFTER(u32 v; asm(text " %0, %1;" : "=r"(v) : "f"(f(0))), __uint_as_float(v))
TO_TF32("cvt.rna.tf32.f32") TO_TF32("cvt.rna.satfinite.tf32.f32")
EXACT_AFTER(u16 v; asm("cvt.rn.satfinite.f16.f32 %0, %1;" : "=h"(v) : "f"(f(0))), __ushort_as_half(v))
EXACT_AFTER(u16 v; asm("cvt.rn.relu.satfinite.bf16.f32 %0, %1;" : "=h"(v) : "f"(f(0))), __ushort_as_bfloat16(v))
WORDS2("cvt.pack.sat.s16.s32") WORDS2("cvt.pack.sat.u16.s32")
#define PACK(type) PTX(u32, "r", "cvt.pack.sat." type ".s32.b32 %0, %1, %2, %3;", "r"(i(0) >> seeded(4) % 32), "r"(i(1) >> seeded(5) % 32), "r"(u(2)))
PACK("s8") PACK("u8") PACK("s4") PACK("u4") PACK("s2") PACK("u2")

template <class T> __device__ T stored(u32 x) { T t; t.__x = x; return t; }
#define FP8(name, NAME)                                                                            \
    EXACT(__nv_cvt_float_to_fp8(small(0), __NV_NOSAT, NAME)) EXACT(__nv_cvt_float_to_fp8(small(0), __NV_SATFINITE, NAME)) \
    EXACT(__nv_cvt_double_to_fp8(d(0), __NV_NOSAT, NAME)) EXACT(__nv_cvt_double_to_fp8(small(0) * (1 + 1e-12), __NV_SATFINITE, NAME)) \
    EXACT(__nv_cvt_halfraw_to_fp8(h(0), __NV_NOSAT, NAME)) EXACT(__nv_cvt_bfloat16raw_to_fp8(b(0), __NV_SATFINITE, NAME)) \
    EXACT(__nv_cvt_float2_to_fp8x2(make_float2(small(0), small(1)), __NV_SATFINITE, NAME))         \
    EXACT(__nv_cvt_double2_to_fp8x2(make_double2(d(0), d(1)), __NV_SATFINITE, NAME))               \
    EXACT(__nv_cvt_halfraw2_to_fp8x2(h2(0), __NV_SATFINITE, NAME)) EXACT(__nv_cvt_bfloat16raw2_to_fp8x2(b2(0), __NV_NOSAT, NAME)) \
    EXACT(half(__nv_cvt_fp8_to_halfraw(everyByte(), NAME))) EXACT(half2(__nv_cvt_fp8x2_to_halfraw2(everyByte(), NAME))) \
    EXACT(__nv_fp8_##name(small(0)).__x) EXACT(__nv_fp8_##name(d(0)).__x) EXACT(__nv_fp8_##name(h(0)).__x) EXACT(__nv_fp8_##name(b(0)).__x) \
    EXACT(__nv_fp8_##name(i(0)).__x) EXACT(__nv_fp8_##name(ul(0)).__x)                             \
    FROM(float, name) FROM(double, name) FROM(half, name) FROM(bf16, name) FROM(bool, name) FROM(signed char, name) \
    FROM(unsigned char, name) FROM(short, name) FROM(u16, name) FROM(int, name) FROM(u32, name) FROM(long long, name) FROM(u64, name) \
    EXACT(__nv_fp8x2_##name(h2(0)).__x) EXACT(float2(stored<__nv_fp8x2_##name>(everyByte()))) EXACT(half2(stored<__nv_fp8x2_##name>(everyByte()))) \
    EXACT(__nv_fp8x4_##name(make_float4(small(0), small(1), small(2), small(3))).__x) EXACT(__nv_fp8x4_##name(b2(0), b2(1)).__x) \
    EXACT_AFTER(float4 v = float4(stored<__nv_fp8x4_##name>(u(0))), both(make_float2(v.x, v.y), make_float2(v.z, v.w)))
#define FROM(T, name) EXACT(static_cast<T>(stored<__nv_fp8_##name>(everyByte())))
FP8(e4m3, __NV_E4M3) FP8(e5m2, __NV_E5M2)
#define SCALES(saturation, rounding) EXACT(__nv_cvt_float_to_e8m0(f(0), saturation, rounding)) EXACT(__nv_cvt_double_to_e8m0(d(0), saturation, rounding))
SCALES(__NV_NOSAT, cudaRoundZero) SCALES(__NV_NOSAT, cudaRoundPosInf) SCALES(__NV_SATFINITE, cudaRoundZero) SCALES(__NV_SATFINITE, cudaRoundPosInf)
EXACT(__nv_cvt_bfloat162raw_to_e8m0x2(b2(0), __NV_SATFINITE, cudaRoundPosInf)) EXACT(bf162(__nv_cvt_e8m0x2_to_bf162raw(everyByte())))
EXACT(__nv_fp8_e8m0(f(0)).__x) FROM(float, e8m0) FROM(half, e8m0) FROM(int, e8m0)

#define COUNTS(op) WORDS2(op) PTX(u32, "r", op " %0, %1, %2;", "r"(u(0) % 40), "r"(u(1) % 40))
COUNTS("bmsk.clamp.b32") COUNTS("bmsk.wrap.b32")
#define EXTEND(op) PTX(u32, "r", op " %0, %1, %2;", "r"(u(0)), "r"(u(1) % 70))
EXTEND("szext.clamp.s32") EXTEND("szext.wrap.s32") EXTEND("szext.clamp.u32") EXTEND("szext.wrap.u32")
PTX(u32, "r", "fns.b32 %0, %1, %2, %3;", "r"(u(0)), "r"(u(1) % 32), "r"(i(2) % 12))
WORDS3("prmt.b32.f4e") WORDS3("prmt.b32.b4e") WORDS3("prmt.b32.rc8") WORDS3("prmt.b32.ecl") WORDS3("prmt.b32.ecr") WORDS3("prmt.b32.rc16")
WORDS2("set.lt.u32.s32") WORDS2("set.hs.f32.u32") WORDS3("slct.b32.s32")
PTX(u32, "r", "set.gtu.ftz.s32.f32 %0, %1, %2;", "f"(f(0)), "f"(f(1)))
PTX(u32, "r", "{ .reg .pred p; setp.lt.s32 p, %3, 0; set.le.xor.u32.f64 %0, %1, %2, !p; }", "d"(d(0)), "d"(d(1)), "r"(u(2)))
PTX(u32, "r", "slct.b32.f32 %0, %1, %2, %3;", "r"(u(0)), "r"(u(1)), "f"(f(2))) PTX(u32, "r", "slct.ftz.b32.f32 %0, %1, %2, %3;", "r"(u(0)), "r"(u(1)), "f"(f(2)))
#define PAIRS(op, operand) PTX(u32, "r", op " %0, %1, %2;", "r"(operand(0)), "r"(operand(1)))
PAIRS("set.lt.f16x2.f16x2", halves) PAIRS("set.neu.u32.f16x2", halves) PAIRS("set.ge.bf16x2.bf16x2", bfloats)
PTX(u32, "r", "{ .reg .pred p, q; setp.gt.f16x2 p|q, %1, %2; selp.u32 %0, 1, 0, p; @q add.u32 %0, %0, 2; }", "r"(halves(0)), "r"(halves(1)))
#define TEST(class) PTX(u32, "r", "{ .reg .pred p; testp." class ".f32 p, %1; selp.u32 %0, 1, 0, p; }", "f"(f(0))) \
                    PTX(u32, "r", "{ .reg .pred p; testp." class ".f64 p, %1; selp.u32 %0, 1, 0, p; }", "d"(d(0)))
TEST("finite") TEST("infinite") TEST("number") TEST("notanumber") TEST("normal") TEST("subnormal")
PTX(float, "f", "max.xorsign.abs.f32 %0, %1, %2;", "f"(f(0)), "f"(f(1))) PTX(float, "f", "min.NaN.xorsign.abs.f32 %0, %1, %2;", "f"(f(0)), "f"(f(1)))
NEAR_AFTER(23, 2, 0, float v; asm("div.full.f32 %0, %1, %2;" : "=f"(v) : "f"(f(0)), "f"(f(1))), v)
PTX(u32, "r", "{ .reg .pred p; .reg .u32 n; mov.u32 n, %1; mov.u32 %0, 0; again: setp.eq.u32 p, n, 0; @p bra done;"
              "shr.u32 n, n, 1; add.u32 %0, %0, n; bra again; done: }", "r"(u(0)))

// Memory, of which each thread has 16 bytes.
__device__ uint4 cells[1024];
#define MEMORY(text, initial, operand)                                                             \
    PROBE(__COUNTER__, text, 0, 0, 0, uint4 *cell = &cells[thread()]; uint4 v = {operand(0), operand(1), operand(2), operand(3)}; \
          *cell = make_uint4(initial(1), initial(2), initial(3), initial(0));                      \
          asm volatile(text : "+r"(v.x), "+r"(v.y), "+r"(v.z), "+r"(v.w) : "l"(cell) : "memory");  \
          out[thread()] = both(both(both(v.x, v.y), both(v.z, v.w)), both(both(cell->x, cell->y), both(cell->z, cell->w))))
__device__ u32 floats(int k) { return __float_as_uint(within(f(k), -1e30, 1e30)); }
__device__ u32 finite(int k) { return u(k) & 0xbfffbfff; }
#define ALL "{%0, %1, %2, %3}"
MEMORY("atom.global.add.v4.f32 " ALL ", [%4], " ALL ";", floats, floats) MEMORY("red.relaxed.gpu.global.add.v2.f32 [%4+8], {%0, %1};", floats, floats)
MEMORY("atom.global.add.noftz.v4.f16x2 " ALL ", [%4], " ALL ";", finite, finite) MEMORY("atom.global.max.noftz.v2.bf16x2 {%0, %1}, [%4], {%2, %3};", finite, finite)
MEMORY("{ .reg .b16 a, b; mov.b32 {a, b}, %0; red.global.min.noftz.v2.f16 [%4], {a, b}; }", finite, finite)
MEMORY("st.relaxed.gpu.v2.u32 [%4], {%0, %1}; ld.acquire.gpu.v4.u32 " ALL ", [%4];", u, u)
MEMORY("st.mmio.relaxed.sys.b32 [%4+4], %0; ld.mmio.relaxed.sys.b32 %1, [%4];", u, u)
MEMORY("{ .reg .b64 policy; createpolicy.fractional.L2::evict_last.b64 policy, 1.0; st.global.L2::cache_hint.b32 [%4], %0, policy;"
       "ld.global.L1::evict_first.L2::cache_hint.L2::128B.v2.b32 {%0, %1}, [%4], policy; atom.global.add.L2::cache_hint.u32 %2, [%4], %3, policy; }", u, u)
MEMORY("{ .reg .b128 q; .reg .b64 a, b; ld.global.b128 q, [%4]; mov.b128 {a, b}, q; mov.b64 {%0, %1}, b; mov.b128 q, {b, a}; st.global.b128 [%4], q; }", u, u)

// DPX.
#define DPX_OF_THREE(name)                                                                         \
    EXACT(name##_s32(i(0), i(1), i(2))) EXACT(name##_u32(u(0), u(1), u(2))) EXACT(name##_s32_relu(i(0), i(1), i(2))) \
    EXACT(name##_s16x2(u(0), u(1), u(2))) EXACT(name##_u16x2(u(0), u(1), u(2))) EXACT(name##_s16x2_relu(u(0), u(1), u(2)))
#define DPX_WORD(name) EXACT_AFTER(bool p; u32 v = name(u(0), u(1), &p), both(v, p))
#define DPX_HALVES(name) EXACT_AFTER(bool p[2]; u32 v = name(u(0), u(1), p, p + 1), both(v, 2 * p[0] + p[1]))
#define DPX(extreme)                                                                               \
    EXACT(__vi##extreme##_s32_relu(i(0), i(1))) EXACT(__vi##extreme##_s16x2_relu(u(0), u(1)))      \
    DPX_OF_THREE(__vi##extreme##3) DPX_OF_THREE(__viadd##extreme)                                  \
    DPX_WORD(__vib##extreme##_s32) DPX_WORD(__vib##extreme##_u32) DPX_HALVES(__vib##extreme##_s16x2) DPX_HALVES(__vib##extreme##_u16x2)
DPX(max) DPX(min)

// The atomics with an order. Each gives its result, then what it left in memory.
#define ORDERED(T, operand, ...)                                                                   \
    PROBE(__COUNTER__, #T " " #__VA_ARGS__, 0, 0, 0, T *p = (T *)&cells[thread()]; *p = operand(0); \
          T x = operand(1); T y = operand(2); __VA_ARGS__; out[thread()] = both(x, *p))
#define FETCH(T, operand, name)                                                                    \
    ORDERED(T, operand, x = __nv_atomic_fetch_##name(p, x, __NV_ATOMIC_ACQ_REL, __NV_THREAD_SCOPE_DEVICE)) \
    ORDERED(T, operand, __nv_atomic_##name(p, x, __NV_ATOMIC_RELAXED))
#define MOVES(T, operand)                                                                          \
    ORDERED(T, operand, __nv_atomic_load(p, &x, __NV_ATOMIC_ACQUIRE); __nv_atomic_store(p, &y, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_BLOCK))
#define SWAPS(T, operand)                                                                          \
    ORDERED(T, operand, if (thread() % 3) x = *p; if (__nv_atomic_compare_exchange(p, &x, &y, false, __NV_ATOMIC_RELEASE, __NV_ATOMIC_ACQUIRE)) x = 9)
#define WORDS(T, operand)                                                                          \
    MOVES(T, operand) SWAPS(T, operand) FETCH(T, operand, add) FETCH(T, operand, sub)              \
    ORDERED(T, operand, __nv_atomic_exchange(p, &y, &x, __NV_ATOMIC_CONSUME, __NV_THREAD_SCOPE_THREAD))
#define INTEGERS(T, operand)                                                                       \
    WORDS(T, operand) FETCH(T, operand, min) FETCH(T, operand, max) FETCH(T, operand, and) FETCH(T, operand, or) FETCH(T, operand, xor) \
    ORDERED(T, operand, x = __nv_atomic_load_n(p, __NV_ATOMIC_SEQ_CST); __nv_atomic_store_n(p, y, __NV_ATOMIC_SEQ_CST)) \
    ORDERED(T, operand, x = __nv_atomic_exchange_n(p, x, __NV_ATOMIC_RELEASE))                     \
    ORDERED(T, operand, if (thread() % 3) x = *p; if (__nv_atomic_compare_exchange_n(p, &x, y, true, __NV_ATOMIC_SEQ_CST, __NV_ATOMIC_RELAXED)) x = 9)
MOVES(signed char, i) MOVES(u16, u) SWAPS(u16, u) INTEGERS(int, i) INTEGERS(u32, u) INTEGERS(u64, ul) WORDS(float, f) WORDS(double, d)
FETCH(long long, l, min) FETCH(long long, l, max)
