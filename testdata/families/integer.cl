// Integer functions, on scalars and vectors of several widths.
kernel void integer(global uint *out) {
  uint x = get_global_id(0) * 2654435761u;
  for (int turn = 0; turn < 4; turn++) {
    x = rotate(x, x >> 27) + mul_hi(x, 0x9e3779b9u) + clz(x) + popcount(x);
    x ^= add_sat((int)x, 1 << 30) + abs_diff((int)x, 77) + rhadd(x, 5u);
    x += as_uint(mad_sat(as_short2(x), (short2)(3), (short2)(9))) + as_uint(sub_sat(as_uchar4(x), (uchar4)(40)));
    x += mad24(x & 0xfff, 31u, min(x, 1000u)) + (uint)mul_hi(upsample(x, ~x), 0x123456789abcdefUL);
  }
  out[get_global_id(0)] = x;
}
