// Vector loads, stores and shuffles, with halves.
kernel void vector(global const float *in, global half *halves, global float *out) {
  size_t i = get_global_id(0);
  float4 x = vload4(i, in) * 0.125f;
  vstore_half4_rtz(x, i, halves);
  float4 rounded = vload_half4(i, halves);
  uint4 mask = (uint)i + (uint4)(0, 3, 5, 6);
  vstore3(shuffle(shuffle2(x, rounded, mask), mask).xyz, i, out);
}
