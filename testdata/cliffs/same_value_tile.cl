// Every work-item fills the whole tile with the same values, which is a race only under --strict.
kernel void fill_all(global const float *in, global float *out) {
  local float tile[192];
  int base = get_group_id(0) * 64;
  for (int k = 0; k < 192; k++) tile[k] = in[base + k];
  barrier(CLK_LOCAL_MEM_FENCE);
  int l = get_local_id(0);
  out[base + l] = tile[l] + tile[l + 64] + tile[l + 128];
}
