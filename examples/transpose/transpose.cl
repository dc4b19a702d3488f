// Correct, but slow on a GPU: a tile's column lies in one bank.
#ifndef PITCH
#define PITCH 32 // 33 spreads it over all the banks
#endif

kernel void transpose(global const float *in,
                      global float *out, int n) {
  local float tile[32 * PITCH];
  int x = get_local_id(0), y = get_local_id(1);
  int left = 32 * get_group_id(0), top = 32 * get_group_id(1);
  tile[y * PITCH + x] = in[(top + y) * n + left + x];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[(left + y) * n + top + x] = tile[x * PITCH + y];
}
