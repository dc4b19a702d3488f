// The grammar of inline PTX. A wrong value traps.
#define CHECK(condition) if (!(condition)) __builtin_trap()

extern "C" __global__ void loops(int *zeros)
{
    int t = threadIdx.x, sum;
    asm("{ .reg .pred done; .reg .s32 r<2>; /* r0 counts; r1 sums */\n"
        "  mov.s32 r0, %1; mov.s32 r1, 0;\n"
        "again%=: .pragma \"nounroll\"; setp.eq.s32 done, r0, 0; // ; }\n"
        "  @done bra.uni $L_end;\n"
        "  add.s32 r1, r1, r0; add.s32 r0, r0, -1; bra again%=;\n"
        "$L_end: mov.s32 %0, r1; }"
        : "=r"(sum) : "r"(t));
    CHECK(sum == t * (t + 1) / 2);
}

extern "C" __global__ void scopes(int *zeros)
{
    int t = threadIdx.x, x = t;
    asm("{ .reg .b32 a; mov.b32 a, 5; { .reg.b32 a; mov.b32 a, 7; add.s32 %0, %0, a; bra skip; trap; skip: }"
        "  { bra skip; trap; skip: } mul.lo.s32 %0, %0, a; }" : "+r"(x));
    CHECK(x == (t + 7) * 5);
}

extern "C" __global__ void operands(int *zeros)
{
    int t = threadIdx.x, a = -1, b = -1;
    int *own = zeros + 4 * t;
    asm volatile("st.global.v%3.b32 [%0 + 2*%4], {%1, (1 << 4) | %2};" ::"l"(own), "r"(t), "n"(3), "n"(2), "n"(4) : "memory");
    asm volatile("{ .reg .pred p; setp.lt.s32 p|_, %3, 8; @!p ld.global.L2::128B.v2.b32 {%0, %1}, [ %2 + -8 ]; }"
                 : "+r"(a), "+r"(b) : "l"(own + 4), "r"(t) : "memory");
    CHECK(t < 8 ? a == -1 && b == -1 : a == t && b == 19);
    asm("mov.b64 {_, %0}, %1;" : "=r"(a) : "l"((long long)t << 32));
    CHECK(a == t);
    float f;
    asm("add.f32 %0, -1.5e-1, 0f3F800000;" : "=f"(f));
    CHECK(f == 1 - 0.15f);
}
