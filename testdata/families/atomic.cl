// Atomic functions on local and global memory.
kernel void atomic(global uint *totals) {
  local uint bins[64];
  uint l = get_local_id(0), x = get_global_id(0);
  if (l < 64)
    bins[l] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int turn = 0; turn < 4; turn++) {
    x = x * 1664525u + 1013904223u;
    atomic_inc(&bins[x >> 27]);
    atomic_max(&bins[32 + (x >> 27)], x);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (l < 32)
    atomic_add(&totals[l], bins[l]);
  else if (l < 64)
    atomic_xor(&totals[l], bins[l]);
}
