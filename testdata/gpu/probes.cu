// Every family of CUDA's device functions, and the inline PTX that oclsim runs. See probe.cuh.
#include "probe.cuh"
namespace cg = cooperative_groups;

// Mathematical functions. The tolerances are CUDA's error plus oclsim's.
#define REAL1(name, ulps) NEAR(23, ulps, 0, name##f(f(0))) NEAR(52, ulps, 0, name(d(0)))
#define REAL2(name, ulps) NEAR(23, ulps, 0, name##f(f(0), f(1))) NEAR(52, ulps, 0, name(d(0), d(1)))
#define SAME1(name) EXACT(name##f(f(0))) EXACT(name(d(0)))
#define SAME2(name) EXACT(name##f(f(0), f(1))) EXACT(name(d(0), d(1)))
REAL1(acos, 4) REAL1(acosh, 6) REAL1(asin, 4) REAL1(asinh, 5) REAL1(atan, 4) REAL1(atanh, 5) REAL1(cbrt, 3)
REAL1(cos, 4) REAL1(cosh, 4) REAL1(cospi, 4) REAL1(erf, 4) REAL1(erfc, 8) REAL1(erfcinv, 10) REAL1(erfcx, 10)
REAL1(erfinv, 8) REAL1(exp, 4) REAL1(exp10, 4) REAL1(exp2, 4) REAL1(expm1, 3) REAL1(log, 3) REAL1(log10, 4)
REAL1(log1p, 3) REAL1(log2, 3) REAL1(normcdf, 10) REAL1(normcdfinv, 12) REAL1(rcbrt, 3) REAL1(rsqrt, 3)
REAL1(sin, 4) REAL1(sinh, 5) REAL1(sinpi, 4) REAL1(tan, 6) REAL1(tanh, 4) REAL1(tgamma, 16)
REAL1(cyl_bessel_i0, 16) REAL1(cyl_bessel_i1, 16)
REAL2(atan2, 5) REAL2(hypot, 4) REAL2(rhypot, 4) REAL2(pow, 6)
#define OSCILLATING(name) NEAR(23, 16, 4e-6, name##f(f(0))) NEAR(52, 16, 5e-12, name(d(0)))
OSCILLATING(lgamma) OSCILLATING(j0) OSCILLATING(j1) OSCILLATING(y0) OSCILLATING(y1)
// Near zero the GPU's jn gives NaN, and its yn of -0 the wrong infinity.
#define OF_ORDER(name, n) NEAR(23, 16, 4e-6, name##f(n, within(f(0), 1e-3, 1e30))) NEAR(52, 16, 5e-12, name(n, within(d(0), 1e-3, 1e30)))
OF_ORDER(jn, 3) OF_ORDER(yn, 2)
SAME1(ceil) SAME1(fabs) SAME1(floor) SAME1(logb) SAME1(ilogb) SAME1(nearbyint) SAME1(rint) SAME1(round) SAME1(sqrt)
SAME1(trunc) SAME1(llrint) SAME1(llround) SAME1(lrint) SAME1(lround)
SAME2(fdim) SAME2(fmax) SAME2(fmin) SAME2(fmod) SAME2(nextafter) SAME2(remainder)
template <class T> __device__ T number(T x) { return x == x ? x : 0; }
#define FOR_TYPE(T, x, s, fraction)                                                                \
    EXACT(copysign##s(x(0), x(1))) EXACT(fma##s(x(0), x(1), x(2))) EXACT(x(0) / x(1))              \
    EXACT(ldexp##s(x(0), i(1) % 300)) EXACT(scalbn##s(x(0), i(1))) EXACT(scalbln##s(x(0), l(1)))   \
    EXACT(!!isnan(x(0)) + 2 * !!isinf(x(0)) + 4 * !!isfinite(x(0)) + 8 * !!signbit(x(0)))          \
    EXACT(min(x(0), x(1))) EXACT(max(x(0), x(1))) EXACT(abs(x(0)))                                 \
    EXACT_AFTER(int e; T m = frexp##s(x(0), &e), both(m, e))                                       \
    EXACT_AFTER(T whole; T part = modf##s(x(0), &whole), both(part, whole))                        \
    EXACT_AFTER(int q; T r = remquo##s(x(0), x(1), &q), both(r, r == r ? q % 8 : 0))               \
    NEAR_AFTER(fraction, 4, 0, T sine; T cosine; sincos##s(x(0), &sine, &cosine), thread() % 4 < 2 ? sine : cosine) \
    NEAR_AFTER(fraction, 4, 0, T sine; T cosine; sincospi##s(x(0), &sine, &cosine), thread() % 4 < 2 ? sine : cosine) \
    NEAR(fraction, 8, 0, pow(x(0), (T)(i(1) % 6)))                                                 \
    NEAR(fraction, 5, 0, norm3d##s(x(0), x(1), x(2))) NEAR(fraction, 5, 0, rnorm3d##s(x(0), x(1), x(2))) \
    NEAR(fraction, 5, 0, norm4d##s(x(0), x(1), x(2), x(3))) NEAR(fraction, 5, 0, rnorm4d##s(x(0), x(1), x(2), x(3))) \
    NEAR_AFTER(fraction, 6, 0, T v[2]; v[0] = x(0); v[1] = x(1), norm##s(2, v))                    \
    EXACT((int)number(x(0))) EXACT((u32)number(x(0))) EXACT((long long)number(x(0))) EXACT((T)l(0)) EXACT((T)ul(0))
FOR_TYPE(float, f, f, 23) FOR_TYPE(double, d, , 52)

// The fast forms, where their error is documented.
NEAR(23, 4, 1e-6, __sinf(within(f(0), -3.14, 3.14))) NEAR(23, 4, 1e-6, __cosf(within(f(0), -3.14, 3.14)))
NEAR(23, 64, 2e-6, __tanf(within(f(0), -1.4, 1.4))) NEAR(23, 128, 1e-37, __expf(f(0))) NEAR(23, 160, 1e-37, __exp10f(f(0)))
NEAR(23, 5, 5e-7, __logf(f(0))) NEAR(23, 5, 5e-7, __log2f(f(0))) NEAR(23, 5, 5e-7, __log10f(f(0)))
NEAR(23, 256, 0, __powf(within(f(0), -9, 9), within(f(1), -9, 9))) NEAR(23, 3, 1e-44, __fdividef(f(0), f(1)))
NEAR_AFTER(23, 4, 1e-6, float s; float c; __sincosf(within(f(0), -3.14, 3.14), &s, &c), thread() % 4 < 2 ? s : c)
EXACT(__saturatef(f(0))) EXACT(__frsqrt_rn(f(0)))

#define MODES(name, ...) EXACT(name##_rn(__VA_ARGS__)) EXACT(name##_rz(__VA_ARGS__)) EXACT(name##_ru(__VA_ARGS__)) EXACT(name##_rd(__VA_ARGS__))
#define ROUNDING(T, x)                                                                             \
    MODES(__##x##add, x(0), x(1)) MODES(__##x##sub, x(0), x(1)) MODES(__##x##mul, x(0), x(1)) MODES(__##x##div, x(0), x(1)) \
    MODES(__##x##rcp, x(0)) MODES(__##x##sqrt, x(0)) MODES(__##T##2int, x(0)) MODES(__##T##2uint, x(0)) \
    MODES(__##T##2ll, x(0)) MODES(__##T##2ull, x(0)) MODES(__ll2##T, l(0)) MODES(__ull2##T, ul(0))
ROUNDING(float, f) ROUNDING(double, d)
MODES(__fmaf, f(0), f(1), f(2)) MODES(__fmaf_ieee, f(0), f(1), f(2)) MODES(__fma, d(0), d(1), d(2))
MODES(__int2float, i(0)) MODES(__uint2float, u(0)) MODES(__double2float, d(0))
EXACT(__int2double_rn(i(0))) EXACT(__uint2double_rn(u(0))) EXACT(__float_as_int(f(0))) EXACT(__int_as_float(i(0)))
EXACT(__double2hiint(d(0))) EXACT(__double2loint(d(0))) EXACT(__hiloint2double(i(0), i(1)))

// Integers.
EXACT(__brev(u(0))) EXACT(__brevll(ul(0))) EXACT(__byte_perm(u(0), u(1), u(2))) EXACT(__clz(i(0))) EXACT(__clzll(l(0)))
EXACT(__ffs(i(0))) EXACT(__ffsll(l(0))) EXACT(__popc(u(0))) EXACT(__popcll(ul(0))) EXACT(__fns(u(0), u(1) % 32, i(2) % 9))
EXACT(__hadd(i(0), i(1))) EXACT(__rhadd(i(0), i(1))) EXACT(__uhadd(u(0), u(1))) EXACT(__urhadd(u(0), u(1)))
EXACT(__mul24(i(0), i(1))) EXACT(__umul24(u(0), u(1))) EXACT(__mulhi(i(0), i(1))) EXACT(__umulhi(u(0), u(1)))
EXACT(__mul64hi(l(0), l(1))) EXACT(__umul64hi(ul(0), ul(1))) EXACT(__sad(i(0), i(1), u(2))) EXACT(__usad(u(0), u(1), u(2)))
EXACT(__funnelshift_l(u(0), u(1), u(2))) EXACT(__funnelshift_lc(u(0), u(1), u(2)))
EXACT(__funnelshift_r(u(0), u(1), u(2))) EXACT(__funnelshift_rc(u(0), u(1), u(2)))
#define DOTS(x) EXACT(__dp4a(x(0), x(1), x(2))) EXACT(__dp2a_lo(x(0), x(1), x(2))) EXACT(__dp2a_hi(x(0), x(1), x(2)))
DOTS(i) DOTS(u)
#define EXTREMES(x, y) EXACT(min(x(0), y(1))) EXACT(max(x(0), y(1)))
EXTREMES(i, i) EXTREMES(u, u) EXTREMES(i, u) EXTREMES(l, l) EXTREMES(ul, ul) EXTREMES(ul, l) EXTREMES(f, d)
EXACT((u32)abs(i(0))) EXACT(llabs(l(0)))
#define PACKED(name, ...) EXACT(name##2(__VA_ARGS__)) EXACT(name##4(__VA_ARGS__))
#define PACKED2(name) PACKED(__v##name, u(0), u(1))
#define SIGNS(name) PACKED2(name##s) PACKED2(name##u)
PACKED(__vabs, u(0)) PACKED(__vabsss, u(0)) PACKED(__vneg, u(0)) PACKED(__vnegss, u(0))
PACKED2(add) PACKED2(addss) PACKED2(addus) PACKED2(sub) PACKED2(subss) PACKED2(subus) PACKED2(haddu)
PACKED2(cmpeq) PACKED2(cmpne) PACKED2(seteq) PACKED2(setne) SIGNS(absdiff) SIGNS(avg) SIGNS(max) SIGNS(min) SIGNS(sad)
SIGNS(cmpge) SIGNS(cmpgt) SIGNS(cmple) SIGNS(cmplt) SIGNS(setge) SIGNS(setgt) SIGNS(setle) SIGNS(setlt)

// The 16-bit types.
#define BOTH_FORMS(name, suffix, x) EXACT(name##suffix(x(0), x(1))) EXACT(name##2##suffix(x##2(0), x##2(1)))
#define PREDICATE(name, x) EXACT(both(both(__h##name(x(0), x(1)), __hb##name##2(x##2(0), x##2(1))), both(__h##name##2(x##2(0), x##2(1)), __h##name##2_mask(x##2(0), x##2(1)))))
#define NARROW(name, x, fraction)                                                                  \
    MODES(__float2##name, f(0)) MODES(__int2##name, i(0)) MODES(__uint2##name, u(0)) MODES(__short2##name, i(0)) \
    MODES(__ushort2##name, u(0)) MODES(__ll2##name, l(0)) MODES(__ull2##name, ul(0))               \
    MODES(__##name##2int, x(0)) MODES(__##name##2uint, x(0)) MODES(__##name##2short, x(0))         \
    MODES(__##name##2ushort, x(0)) MODES(__##name##2ll, x(0)) MODES(__##name##2ull, x(0))          \
    EXACT(__double2##name(d(0))) EXACT(__##name##2float(x(0))) EXACT(__floats2##name##2_rn(f(0), f(1))) \
    EXACT(__##name##22float2(x##2(0))) EXACT(__lowhigh2highlow(x##2(0))) EXACT(__highs2##name##2(x##2(0), x##2(1))) \
    BOTH_FORMS(__hadd, , x) BOTH_FORMS(__hsub, , x) BOTH_FORMS(__hmul, , x) BOTH_FORMS(__hadd, _sat, x) \
    BOTH_FORMS(__hsub, _sat, x) BOTH_FORMS(__hmul, _sat, x) BOTH_FORMS(__hmax, , x) BOTH_FORMS(__hmin, , x) \
    BOTH_FORMS(__hmax, _nan, x) BOTH_FORMS(__hmin, _nan, x)                                        \
    NEAR(fraction, 1, 0, __hdiv(x(0), x(1))) EXACT(x(0) * x(1) - x(2)) EXACT(-x##2(0) + x##2(1))   \
    EXACT(__hfma(x(0), x(1), x(2))) EXACT(__hfma_sat(x(0), x(1), x(2))) EXACT(__hfma_relu(x(0), x(1), x(2))) \
    EXACT(__hfma2(x##2(0), x##2(1), x##2(2))) EXACT(__hcmadd(x##2(0), x##2(1), x##2(2)))           \
    EXACT(__habs(x(0))) EXACT(__hneg2(x##2(0))) EXACT(__hisinf(x(0))) EXACT(__hisnan2(x##2(0)))    \
    PREDICATE(eq, x) PREDICATE(ne, x) PREDICATE(lt, x) PREDICATE(le, x) PREDICATE(gt, x) PREDICATE(ge, x) \
    PREDICATE(equ, x) PREDICATE(neu, x) PREDICATE(ltu, x) PREDICATE(leu, x) PREDICATE(gtu, x) PREDICATE(geu, x) \
    EXACT((x(0) != x(1)) + 2 * (x(0) < x(1)) + 4 * (x##2(0) != x##2(1)) + 8 * (x##2(0) >= x##2(1))) \
    EXACT(hceil(x(0))) EXACT(hfloor(x(0))) EXACT(hrint(x(0))) EXACT(h2trunc(x##2(0)))              \
    NEAR(fraction, 1, 0, hsqrt(x(0))) NEAR(fraction, 1, 0, hrsqrt(x(0))) NEAR(fraction, 1, 0, hrcp(x(0))) \
    NEAR(fraction, 1, 0, hexp(x(0))) NEAR(fraction, 1, 0, hexp2(x(0))) NEAR(fraction, 1, 0, hexp10(x(0))) \
    NEAR(fraction, 1, 0, hlog(x(0))) NEAR(fraction, 1, 0, hlog2(x(0))) NEAR(fraction, 1, 0, hlog10(x(0))) \
    NEAR(fraction, 1, 0, hsin(x(0))) NEAR(fraction, 1, 0, hcos(x(0)))
NARROW(half, h, 10) NARROW(bfloat16, b, 7)

// Warps and blocks. A team is the lanes that share one bit of their number, so two masks are in use at once.
__device__ u32 team() { return threadIdx.x & 4 ? 0xf0f0f0f0 : 0x0f0f0f0f; }
__device__ int width() { return 1 << thread() / 32 % 6; }
__device__ u32 vote() { return thread() / 32 % 3 == 2 ? u(0) & 4 : thread() / 32 % 3; }
#define SHUFFLES(x)                                                                                \
    EXACT(__shfl_sync(~0u, x(0), i(1), width())) EXACT(__shfl_up_sync(~0u, x(0), u(1) % 40, width())) \
    EXACT(__shfl_down_sync(~0u, x(0), u(1) % 40, width())) EXACT(__shfl_xor_sync(~0u, x(0), u(1) % 40, width()))
SHUFFLES(i) SHUFFLES(ul) SHUFFLES(f) SHUFFLES(d) SHUFFLES(h) SHUFFLES(b2)
EXACT(__shfl_xor_sync(team(), i(0), 9)) EXACT(__activemask())
#define WITH_MASK(m)                                                                               \
    EXACT(__ballot_sync(m, vote())) EXACT(__all_sync(m, vote())) EXACT(__any_sync(m, vote())) EXACT(__uni_sync(m, vote())) \
    EXACT(__match_any_sync(m, u(0) % 5)) EXACT(__match_any_sync(m, ul(0) >> 62 << 40)) EXACT(__match_any_sync(m, (float)(i(0) % 3))) \
    EXACT_AFTER(int same; u32 peers = __match_all_sync(m, vote(), &same), both(peers, same))       \
    EXACT(__reduce_add_sync(m, i(0))) EXACT(__reduce_min_sync(m, i(0))) EXACT(__reduce_max_sync(m, i(0))) \
    EXACT(__reduce_min_sync(m, u(0))) EXACT(__reduce_max_sync(m, u(0))) EXACT(__reduce_and_sync(m, u(0) | u(1) | 0xfff0)) \
    EXACT(__reduce_or_sync(m, u(0) & u(1) & u(2))) EXACT(__reduce_xor_sync(m, u(0)))
WITH_MASK(~0u) WITH_MASK(team())
EXACT(__syncthreads_count(u(0) & 6)) EXACT(!!__syncthreads_and(blockIdx.x % 2 ? 2 : vote())) EXACT(!!__syncthreads_or(blockIdx.x % 2 ? 0 : vote()))

#define GROUP(make)                                                                                \
    EXACT_AFTER(auto g = make, both(g.thread_rank(), g.size())) EXACT_AFTER(auto g = make, g.shfl(d(0), u(1) % g.size())) \
    EXACT_AFTER(auto g = make, g.shfl_up(i(0), 3)) EXACT_AFTER(auto g = make, g.shfl_down(i(0), 2)) \
    EXACT_AFTER(auto g = make, g.ballot(vote())) EXACT_AFTER(auto g = make, g.match_any(u(0) % 3)) \
    EXACT_AFTER(auto g = make; int any = g.any(vote()), both(any, g.all(vote())))                  \
    EXACT(cg::reduce(make, u(0), cg::plus<u32>())) EXACT(cg::reduce(make, l(0), cg::less<long long>())) \
    EXACT(cg::inclusive_scan(make, u(0))) EXACT(cg::exclusive_scan(make, u(0)))
#define TILE(n) cg::tiled_partition<n>(cg::this_thread_block())
GROUP(TILE(32)) GROUP(TILE(8)) GROUP(cg::tiled_partition<4>(TILE(16))) GROUP(cg::labeled_partition(TILE(32), u(3) % 3))
EXACT_AFTER(auto g = cg::tiled_partition<4>(TILE(16)), both(g.meta_group_rank(), g.meta_group_size()))
EXACT_AFTER(auto g = cg::tiled_partition(cg::this_thread_block(), 8), both(g.thread_rank(), g.size()))
EXACT_AFTER(auto g = cg::tiled_partition(cg::binary_partition(TILE(32), u(0) & 1), 4), both(g.thread_rank(), g.size()))
EXACT(both(cg::this_grid().thread_rank(), cg::this_grid().size()))

// Each thread's atomic operation is on a place of its own; the probe has the old and the new value.
#define ATOMIC(T, x, call) EXACT_AFTER(T *p = (T *)&out[thread()]; *p = x(0); T old = call, both(old, *p))
#define INTEGER_ATOMICS(T, x)                                                                      \
    ATOMIC(T, x, atomicAdd(p, x(1))) ATOMIC(T, x, atomicExch_block(p, x(1))) ATOMIC(T, x, atomicMin(p, x(1))) \
    ATOMIC(T, x, atomicMax_system(p, x(1))) ATOMIC(T, x, atomicAnd(p, x(1))) ATOMIC(T, x, atomicOr(p, x(1))) \
    ATOMIC(T, x, atomicXor(p, x(1))) ATOMIC(T, x, atomicCAS(p, x(thread() % 2), x(2)))
INTEGER_ATOMICS(int, i) INTEGER_ATOMICS(u32, u) INTEGER_ATOMICS(u64, ul)
ATOMIC(int, i, atomicSub(p, i(1))) ATOMIC(u32, u, atomicInc(p, u(1))) ATOMIC(u32, u, atomicDec(p, u(1)))
ATOMIC(long long, l, atomicMin(p, l(1))) ATOMIC(long long, l, atomicMax(p, l(1))) ATOMIC(float, f, atomicExch(p, f(1)))
ATOMIC(unsigned short, u, atomicCAS(p, (unsigned short)u(thread() % 2), (unsigned short)u(2)))
ATOMIC(double, d, atomicAdd(p, d(1))) ATOMIC(half, h, atomicAdd(p, h(1))) ATOMIC(half2, h2, atomicAdd(p, h2(1))) ATOMIC(bf16, b, atomicAdd(p, b(1)))
EXACT_AFTER(__shared__ float s[128]; s[threadIdx.x] = f(0); atomicAdd(&s[threadIdx.x], f(1)), s[threadIdx.x])
ATOMIC(float, f, atomicAdd(p, f(1)))
EXACT_AFTER(__shared__ int s; int own, __isShared(&s) + 2 * __isGlobal(&s) + 4 * __isGlobal(out) + 8 * __isShared(out) + 16 * __isLocal(&own))

// Inline PTX.
#define PTX(T, r, text, ...) PROBE(__COUNTER__, text, 0, 0, 0, T v; asm volatile(text : "=" r(v) : __VA_ARGS__); out[thread()] = bits(v))
#define APPROXIMATE(text, ulps, absolute, ...) PROBE(__COUNTER__, text, 23, ulps, absolute, float v; asm(text " %0, %1;" : "=f"(v) : "f"(__VA_ARGS__)); out[thread()] = bits(v))
#define WORDS1(op) PTX(u32, "r", op " %0, %1;", "r"(u(0)))
#define WORDS2(op) PTX(u32, "r", op " %0, %1, %2;", "r"(u(0)), "r"(u(1)))
#define WORDS3(op) PTX(u32, "r", op " %0, %1, %2, %3;", "r"(u(0)), "r"(u(1)), "r"(u(2)))
#define FLOATS2(op) PTX(float, "f", op " %0, %1, %2;", "f"(f(0)), "f"(f(1)))
#define SPECIAL(name) PTX(u32, "r", "mov.u32 %0, %%" name ";", )
SPECIAL("laneid") SPECIAL("lanemask_eq") SPECIAL("lanemask_lt") SPECIAL("lanemask_le") SPECIAL("lanemask_gt")
SPECIAL("lanemask_ge") SPECIAL("tid.x") SPECIAL("ntid.x") SPECIAL("ctaid.x") SPECIAL("nctaid.y")
WORDS1("abs.s32") WORDS1("neg.s32") WORDS1("not.b32") WORDS1("cnot.b32") WORDS1("popc.b32") WORDS1("clz.b32") WORDS1("brev.b32")
WORDS1("bfind.u32") WORDS1("bfind.s32") WORDS1("bfind.shiftamt.u32") WORDS1("cvt.s32.s8") WORDS1("cvt.u32.u16") WORDS1("cvt.sat.u8.s32") WORDS1("cvt.sat.s16.u32")
WORDS2("add.sat.s32") WORDS2("sub.sat.s32") WORDS2("mul.lo.s32") WORDS2("mul.hi.s32") WORDS2("mul.hi.u32") WORDS2("mul24.lo.s32") WORDS2("mul24.hi.u32")
WORDS2("min.s32") WORDS2("max.u32") WORDS2("shl.b32") WORDS2("shr.u32") WORDS2("shr.s32") WORDS2("xor.b32")
WORDS3("mad.lo.s32") WORDS3("mad.hi.u32") WORDS3("mad24.lo.u32") WORDS3("sad.s32") WORDS3("prmt.b32") WORDS3("dp4a.u32.s32") WORDS3("dp2a.hi.s32.u32")
WORDS3("shf.l.wrap.b32") WORDS3("shf.r.wrap.b32") WORDS3("shf.l.clamp.b32") WORDS3("shf.r.clamp.b32") WORDS3("bfe.u32") WORDS3("bfe.s32")
PTX(u32, "r", "bfe.s32 %0, %1, %2, %3;", "r"(u(0)), "r"(u(1) % 40), "r"(u(2) % 40))
PTX(u64, "l", "bfe.u64 %0, %1, %2, %3;", "l"(ul(0)), "r"(u(1) % 70), "r"(u(2) % 70))
PTX(u32, "r", "bfi.b32 %0, %1, %2, %3, %4;", "r"(u(0)), "r"(u(1)), "r"(u(2) % 40), "r"(u(3) % 40))
PTX(u32, "r", "div.s32 %0, %1, %2;", "r"(u(0) / 2 - 99), "r"(u(1) | 1)) PTX(u32, "r", "rem.u32 %0, %1, %2;", "r"(u(0)), "r"(u(1) | 1))
PTX(u32, "r", "lop3.b32 %0, %1, %2, %3, %4;", "r"(u(0)), "r"(u(1)), "r"(u(2)), "n"(0xea))
PTX(u32, "r", "lop3.b32 %0, %1, %2, 0x0f0f0f0f, 0x96;", "r"(u(0)), "r"(u(1)))
PTX(u64, "l", "mul.wide.s32 %0, %1, %2;", "r"(u(0)), "r"(u(1))) PTX(u64, "l", "mad.wide.u32 %0, %1, %2, %3;", "r"(u(0)), "r"(u(1)), "l"(ul(2)))
PTX(u64, "l", "mov.b64 %0, {%1, %2};", "r"(u(0)), "r"(u(1))) PTX(u32, "r", "mov.b64 {_, %0}, %1;", "l"(ul(0)))
PTX(u64, "l", "{ .reg .u32 lo, hi; add.cc.u32 lo, %1, %2; addc.u32 hi, %3, -1; mov.b64 %0, {lo, hi}; }", "r"(u(0)), "r"(u(1)), "r"(u(2)))
PTX(u64, "l", "{ .reg .u32 t<3>; sub.cc.u32 t0, %1, %2; subc.cc.u32 t1, %3, %1; subc.u32 t2, t0, 0; mov.b64 %0, {t1, t2}; }", "r"(u(0)), "r"(u(1)), "r"(u(2)))
PTX(u64, "l", "{ .reg .u32 lo, hi; mad.lo.cc.u32 lo, %1, %2, %3; madc.hi.u32 hi, %1, %2, 0; mov.b64 %0, {lo, hi}; }", "r"(u(0)), "r"(u(1)), "r"(u(2)))
PTX(u32, "r", "{ .reg .pred p; setp.lt.s32 p, %1, %2; selp.b32 %0, %1, 7, p; }", "r"(u(0)), "r"(u(1)))
PTX(u32, "r", "{ .reg .pred p, q; setp.geu.f32 p|q, %1, 0f3F800000; mov.u32 %0, 1; @q mov.u32 %0, 2; @!p add.u32 %0, %0, 4; }", "f"(f(0)))
PTX(u32, "r", "{ .reg .pred p; shfl.sync.up.b32 %0|p, %1, 3, 0x1000, 0xffffffff; @p add.s32 %0, %0, %1; }", "r"(u(0)))
PTX(u32, "r", "{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, !p, -1; }", "r"(vote()))
PTX(u32, "r", "{ .reg .pred p; setp.ne.u32 p, %1, 0; bar.red.popc.u32 %0, 0, p; }", "r"(u(0) & 1))
PTX(u64, "l", "st.global.v2.u32 [%1], {%2, %3}; ld.volatile.global.u64 %0, [%1];", "l"(&out[thread()]), "r"(u(0)), "r"(u(1)))
PTX(u32, "r", "st.release.gpu.u64 [%1], %2; red.add.u32 [%1+4], 5; ld.acquire.gpu.u32 %0, [%1+4];", "l"(&out[thread()]), "l"(ul(0)))
PTX(u32, "r", "st.u8 [%1], %2; ld.global.cg.s8 %0, [%1];", "l"(&out[thread()]), "r"(u(0)))
PROBE(__COUNTER__, "ld.shared", 0, 0, 0, __shared__ u32 s[128]; u32 v; s[threadIdx.x] = u(0); asm volatile("bar.sync 0;" ::: "memory");
      asm volatile("ld.shared.u32 %0, [%1];" : "=r"(v) : "r"((u32)__cvta_generic_to_shared(&s[threadIdx.x ^ 33]))); out[thread()] = v)
FLOATS2("add.ftz.f32") FLOATS2("add.rz.sat.f32") FLOATS2("mul.rp.f32") FLOATS2("div.rn.f32") FLOATS2("max.f32") FLOATS2("min.NaN.f32") FLOATS2("copysign.f32")
PTX(float, "f", "fma.rm.f32 %0, %1, %2, %3;", "f"(f(0)), "f"(f(1)), "f"(f(2)))
PTX(float, "f", "cvt.rmi.f32.f32 %0, %1;", "f"(f(0))) PTX(float, "f", "cvt.sat.f32.f32 %0, %1;", "f"(f(0)))
PTX(u32, "r", "cvt.rni.sat.s8.f32 %0, %1;", "f"(f(0))) PTX(double, "d", "cvt.f64.f32 %0, %1;", "f"(f(0)))
PTX(float, "f", "{ .reg .f16 t; cvt.rz.f16.f32 t, %1; cvt.f32.f16 %0, t; }", "f"(f(0)))
PTX(u32, "r", "cvt.rn.bf16x2.f32 %0, %1, %2;", "f"(within(f(0), -1e9, 1e9)), "f"(within(f(1), -1e9, 1e9)))
PTX(u32, "r", "fma.rn.f16x2 %0, %1, %2, %3;", "r"(u(0) & 0xbfffbfff), "r"(u(1) & 0xbfffbfff), "r"(u(2) & 0xbfffbfff))
APPROXIMATE("ex2.approx.f32", 4, 0, f(0)) APPROXIMATE("ex2.approx.ftz.f32", 4, 0, f(0)) APPROXIMATE("lg2.approx.f32", 4, 5e-7, f(0))
APPROXIMATE("rcp.approx.ftz.f32", 2, 0, f(0)) APPROXIMATE("rsqrt.approx.f32", 4, 0, f(0)) APPROXIMATE("sqrt.approx.f32", 2, 0, f(0))
APPROXIMATE("sin.approx.f32", 4, 1e-6, within(f(0), -3.14, 3.14)) APPROXIMATE("tanh.approx.f32", 8192, 0, f(0))
