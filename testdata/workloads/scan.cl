// A work-efficient exclusive scan of each block, in place: an up-sweep and a down-sweep over padded local memory.
#define PAD(i) ((i) + ((i) >> 5))
kernel void scan(global uint *data, global uint *totals, local uint *tree) {
  int l = get_local_id(0), n = 2 * get_local_size(0), base = get_group_id(0) * n, stride = 1;
  tree[PAD(l)] = data[base + l] % 10;
  tree[PAD(l + n / 2)] = data[base + l + n / 2] % 10;
  for (int active = n / 2; active > 0; active /= 2, stride *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (l < active)
      tree[PAD(stride * (2 * l + 2) - 1)] += tree[PAD(stride * (2 * l + 1) - 1)];
  }
  if (l == 0) {
    totals[get_group_id(0)] = tree[PAD(n - 1)];
    tree[PAD(n - 1)] = 0;
  }
  for (int active = 1; active < n; active *= 2) {
    stride /= 2;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (l < active) {
      int left = PAD(stride * (2 * l + 1) - 1), right = PAD(stride * (2 * l + 2) - 1);
      uint t = tree[left];
      tree[left] = tree[right];
      tree[right] += t;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  data[base + l] = tree[PAD(l)];
  data[base + l + n / 2] = tree[PAD(l + n / 2)];
}
