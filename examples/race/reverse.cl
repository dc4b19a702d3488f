// Each kernel reverses every block of 64 numbers, through local memory.

kernel void reverse(global const float *in, global float *out) {
  local float tile[64];
  size_t gid = get_global_id(0);
  size_t lid = get_local_id(0);
  tile[lid] = in[gid];
  out[gid] = tile[63 - lid];
}

kernel void reverse_fixed(global const float *in, global float *out) {
  local float tile[64];
  size_t gid = get_global_id(0);
  size_t lid = get_local_id(0);
  tile[lid] = in[gid];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[gid] = tile[63 - lid];
}
