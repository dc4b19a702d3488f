// The commonest math functions, on float.
kernel void math(global float *out) {
  float x = 0.25f + get_global_id(0) / 65536.0f, sum = 0.0f;
  for (int turn = 0; turn < 8; turn++, x += 0.375f)
    sum += exp(-x) + log(x + 1) + sin(x) * cos(x) + pow(x, 1.5f) + tanh(x) + atan2(x, 2.0f) + rsqrt(x) + erf(x);
  out[get_global_id(0)] = sum;
}
