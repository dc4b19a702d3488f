// One group exchanges values through global memory for many iterations.
kernel void k(global int *a, int iterations) {
  int l = get_local_id(0);
  for (int i = 0; i < iterations; i++) {
    int v = a[(l + i) % 256];
    barrier(CLK_GLOBAL_MEM_FENCE);
    a[l] = v + 1;
    barrier(CLK_GLOBAL_MEM_FENCE);
  }
}
