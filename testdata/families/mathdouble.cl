// Math functions on double, the costly ones among them.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void mathdouble(global double *out) {
  double x = 0.25 + get_global_id(0) / 65536.0, sum = 0.0;
  for (int turn = 0; turn < 8; turn++, x += 0.375)
    sum += exp(-x) + log(x + 1) + sin(x) * cos(x) + pow(x, 1.5) + asinh(x) + cbrt(x) + erfc(x) + tgamma(x);
  out[get_global_id(0)] = sum;
}
