// Conversions with rounding and saturation.
kernel void convert(global int4 *out) {
  int4 x = (int)get_global_id(0) * (int4)(1, -3, 17, -1001);
  for (int turn = 0; turn < 4; turn++) {
    float4 f = convert_float4_rtz(x) * 0.75f;
    x = convert_int4_rte(f) + convert_int4(convert_uchar4_sat_rtp(f)) + convert_int4(convert_short4_sat(x));
  }
  out[get_global_id(0)] = x;
}
