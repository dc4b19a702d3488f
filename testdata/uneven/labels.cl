// Labels the connected components of each tile in local memory, by merging labels and following them to
// their roots until none changes.
uint mix32(uint x) {
  x = (x ^ x >> 16) * 0x3d4d51cbu + 0x9du;
  x = (x ^ x >> 14) * 0xa54f6e35u;
  return x ^ x >> 15;
}

#define SIDE 16
#define BACKGROUND (SIDE * SIDE)
kernel void labels(global const uint *image, global ushort *out) {
  local uint label[SIDE * SIDE];
  local int changed;
  int x = get_local_id(0), y = get_local_id(1), l = y * SIDE + x;
  size_t g = get_global_id(1) * get_global_size(0) + get_global_id(0);
  bool set = mix32(image[g]) % 100 < 60;
  uint mine = set ? l : BACKGROUND;
  int again;
  do {
    label[l] = mine;
    if (l == 0) changed = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint least = mine;
    if (set) {
      if (x > 0) least = min(least, label[l - 1]);
      if (x < SIDE - 1) least = min(least, label[l + 1]);
      if (y > 0) least = min(least, label[l - SIDE]);
      if (y < SIDE - 1) least = min(least, label[l + SIDE]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (least < mine) {
      atomic_min(label + mine, least);
      changed = 1;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    again = changed;
    if (set)
      while (label[mine] != mine) mine = label[mine];
    barrier(CLK_LOCAL_MEM_FENCE);
  } while (again);
  out[g] = mine;
}
