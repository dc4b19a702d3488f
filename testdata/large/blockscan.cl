// An inclusive scan of each block of 1,024: a work-item sums four elements, and the group scans those sums
// by doubling in local memory.
#define GROUP 256
kernel void blockscan(global const uint4 *in, global uint4 *out, global uint *totals) {
  local uint sums[GROUP];
  size_t g = get_global_id(0);
  uint l = get_local_id(0);
  uint4 v = in[g];
  v.y += v.x;
  v.z += v.y;
  v.w += v.z;
  sums[l] = v.w;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint distance = 1; distance < GROUP; distance *= 2) {
    uint before = l >= distance ? sums[l - distance] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[l] += before;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[g] = v + (sums[l] - v.w);
  if (l == GROUP - 1) totals[get_group_id(0)] = sums[l];
}
