// The reordering pass of an FFT with its first twiddle: every write lands far from its neighbour's.
uint reversed(uint v, int bits) {
  v = (v >> 1 & 0x55555555) | (v & 0x55555555) << 1;
  v = (v >> 2 & 0x33333333) | (v & 0x33333333) << 2;
  v = (v >> 4 & 0x0f0f0f0f) | (v & 0x0f0f0f0f) << 4;
  return as_uint(as_uchar4(v).wzyx) >> (32 - bits);
}
kernel void bitreverse(global const float2 *in, global float2 *out, int bits) {
  uint i = get_global_id(0);
  float2 v = in[i];
  out[reversed(i, bits)] = i & 1 ? (float2)(v.y, -v.x) : v;
}
