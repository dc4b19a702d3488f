// Barriers and fences: values pass round a ring in local memory.
kernel void barrier_ring(global uint *out) {
  local uint ring[256];
  uint l = get_local_id(0), x = get_global_id(0);
  for (int turn = 0; turn < 4; turn++) {
    ring[l] = x;
    mem_fence(CLK_LOCAL_MEM_FENCE);
    barrier(CLK_LOCAL_MEM_FENCE);
    x += ring[255 - l];
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  }
  out[get_global_id(0)] = x;
}
