// options: -cl-std=CL2.0
// A local histogram with atomic_fetch_add in its default order, which is sequentially consistent.
kernel void k(global int *out) {
  local atomic_int bins[256];
  uint g = get_global_id(0), l = get_local_id(0);
  atomic_init(bins + l, 0);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = 0; i < 8; i++) atomic_fetch_add(bins + ((g * 8 + i) * 2654435761u >> 24), 1);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[g] = atomic_load(bins + l);
}
