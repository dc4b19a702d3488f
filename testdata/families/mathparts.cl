// Math functions that round, divide and take floats apart, on vectors.
// Oclgrind runs this only without --uninitialized.
kernel void mathparts(global float *out) {
  float4 x = (float4)(1.5f, 7.25f, 19.0f, 100.125f) + get_global_id(0) / 64.0f, sum = 0.0f, whole;
  int4 exponent, quotient;
  for (int turn = 0; turn < 8; turn++, x += 0.375f) {
    sum += fract(x, &whole) + frexp(x, &exponent) + remquo(x, (float4)3.0f, &quotient) + fmod(x, (float4)5.0f);
    sum += round(whole) + ldexp(x, -exponent) + hypot(x, whole) + logb(x) + fdim(x, whole);
  }
  out[get_global_id(0)] = sum.x + sum.y + sum.z + sum.w;
}
