// A global word that all work-items read now and then, and that its owner rewrites on every eighth
// iteration. The barriers fence only local memory, so that is a race unless FIXED is defined.
#ifdef FIXED
#define FENCE (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#else
#define FENCE CLK_LOCAL_MEM_FENCE
#endif
kernel void k(global int *scratch, global int *out, int n) {
  int l = get_local_id(0), sum = 0;
  global int *ours = scratch + get_group_id(0) * 256 * 32;
  for (int t = 0; t < n; t++) {
    for (int k = 0; k < 4; k++) ours[l * 32 + (t * 4 + k) % 32] += t; // want: data-race
    barrier(FENCE);
    if (t % 32 == 0) sum += ours[0]; // want: data-race
    barrier(FENCE);
  }
  out[get_global_id(0)] = sum;
}
