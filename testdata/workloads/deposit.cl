// Particles deposit charge on a grid with a compare-and-swap float add. The weights are multiples
// of 1/16, so the sums are exact in any order.
void add_float(volatile global float *cell, float amount) {
  union {
    uint bits;
    float value;
  } old, sum;
  do {
    old.value = *cell;
    sum.value = old.value + amount;
  } while (atomic_cmpxchg((volatile global uint *)cell, old.bits, sum.bits) != old.bits);
}
kernel void deposit(global const uint *ids, global float *grid, int side) {
  uint h = ids[get_global_id(0)] * 2246822519u;
  h ^= h >> 13;
  float x = h % (4 * (side - 1)) * 0.25f, y = (h >> 12) % (4 * (side - 1)) * 0.25f;
  int i = x, j = y;
  float fx = x - i, fy = y - j;
  add_float(&grid[j * side + i], (1 - fx) * (1 - fy));
  add_float(&grid[j * side + i + 1], fx * (1 - fy));
  add_float(&grid[(j + 1) * side + i], (1 - fx) * fy);
  add_float(&grid[(j + 1) * side + i + 1], fx * fy);
}
