// Relational functions.
kernel void relational(global int *out) {
  int4 bits = (int)get_global_id(0) * (int4)(3, 1021, 16411, 32749);
  int count = 0;
  for (int turn = 0; turn < 4; turn++) {
    float4 x = as_float4(bits);
    int4 chosen = isless(x, x.wzyx) | isnan(x) | (isnormal(x) & signbit(x));
    count += any(chosen) + all(isfinite(x));
    bits = select(bitselect(bits, bits.yzwx, (int4)(0x0ff00ff0)), ~bits, chosen);
  }
  out[get_global_id(0)] = count ^ bits.x ^ bits.w;
}
