// Clang's built-ins for wmma, which become NVVM's intrinsics. A wrong value traps.
#define CHECK(condition) if (!(condition)) __builtin_trap()
#define SHARED __attribute__((shared, aligned(32)))
enum { ROW, COLUMN };
enum { ROW_ROW, ROW_COLUMN };

extern "C" __attribute__((global)) void check()
{
    SHARED int twos[128], bfloats[128], bytes[64], sums[256];
    SHARED float floats[256];
    int t = __nvvm_read_ptx_sreg_tid_x(), a[8], b[8], c[8] = {}, d[8];
    for (int i = t; i < 128; i += 32) {
        twos[i] = 0x40004000;
        bfloats[i] = 0x3f803f80;
        if (i < 64)
            bytes[i] = -1;
    }
    __nvvm_bar_warp_sync(~0u);

    float zeros[8] = {}, f[8];
    __hmma_m16n16k16_ld_a(a, twos, 16, ROW);
    __hmma_m16n16k16_ld_b(b, twos, 16, COLUMN);
    __hmma_m16n16k16_mma_f16f32(d, a, b, zeros, ROW_COLUMN, 0);
    __hmma_m16n16k16_mma_f32f16(f, a, b, d, ROW_COLUMN, 0);
    __hmma_m16n16k16_st_c_f32(floats, f, 16, ROW);

    __mma_bf16_m16n16k16_ld_a(a, bfloats, 16, ROW);
    __mma_bf16_m16n16k16_mma_f32(f, a, a, f, ROW_ROW, 0);
    CHECK(f[7] == 144);

    __imma_m16n16k16_ld_a_s8(a, bytes, 16, ROW);
    __imma_m16n16k16_mma_s8(d, a, a, c, ROW_COLUMN, 1);
    CHECK(d[7] == 16);
    __bmma_m8n8k128_mma_xor_popc_b1(d, a, c, c, ROW_COLUMN);
    CHECK(d[1] == 128);
    __imma_m16n16k16_mma_u8(d, a, a, c, ROW_COLUMN, 0);
    __imma_m16n16k16_st_c_i32(sums, d, 16, COLUMN);
    __nvvm_bar_warp_sync(~0u);
    CHECK(floats[t * 8] == 128 && sums[t * 8] == 16 * 255 * 255);
}
