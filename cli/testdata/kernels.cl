// The scripts' kernels. To make kernels.ll:
// clang -x cl -target spir64 -O1 -Xclang -disable-llvm-passes -fno-strict-aliasing -g
//   -fdebug-compilation-dir=. -fno-ident -S -emit-llvm kernels.cl
constant int weights[2] = {1, 2};

kernel void saxpy(global const float *x, global float *y, float a) {
  int i = get_global_id(0);
  y[i] += a * x[i];
}

kernel void reverse(global const int *in, global int *out, local int *tile) {
  int lid = get_local_id(0);
  tile[lid] = in[get_global_id(0)];
  out[get_global_id(0)] = tile[get_local_size(0) - 1 - lid];
}

int next(global const int *in, int i) { return in[i + 1]; }

kernel void diff(global const int *in, global int *out) {
  int i = get_global_id(0);
  out[i] = next(in, i) * weights[0] - in[i];
}

kernel void stamp(global int *out) {
  out[0] = 1;
  out[1] = get_global_id(0); // oclsim: ignore data-race -- any winner will do
}

kernel void count(global long *out, long n) {
  long sum = out[0];
  for (long i = 0; i < n; i++) sum = sum * 3 + i;
  out[1] = sum;
}

kernel void greet(void) { printf("hello from %d\n", (int)get_global_id(0)); }

kernel void invert(read_only image2d_t in, write_only image2d_t out, sampler_t s) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(out, at, 1.0f - read_imagef(in, s, at));
}
