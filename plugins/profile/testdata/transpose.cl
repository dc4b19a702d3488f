// Three ways to transpose an n by n matrix, in work-groups of 32 by 32.

kernel void naive(global const float *in, global float *out, int n) {
  int x = get_global_id(0), y = get_global_id(1);
  float value = in[y * n + x];
  out[x * n + y] = value;
}

void through(local float *tile, int pitch, global const float *in, global float *out, int n) {
  int x = get_local_id(0), y = get_local_id(1);
  int left = get_group_id(0) * 32, top = get_group_id(1) * 32;
  tile[y * pitch + x] = in[(top + y) * n + left + x];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[(left + y) * n + top + x] = tile[x * pitch + y];
}

kernel void tiled(global const float *in, global float *out, int n) {
  local float tile[32 * 32];
  through(tile, 32, in, out, n);
}

kernel void padded(global const float *in, global float *out, int n) {
  local float tile[32 * 33];
  through(tile, 33, in, out, n);
}
