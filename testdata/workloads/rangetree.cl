// Range queries on an implicit search tree, walked with an explicit stack.
typedef struct {
  int node, half_width;
} Visit;
kernel void rangetree(global const uint *keys, global uint2 *answers, int size) {
  uint query = get_global_id(0), seed = query * 747796405u + 2891336453u;
  seed ^= seed >> 15;
  uint low = seed % keys[size - 1], high = low + (seed >> 24), found = 0, sum = 0;
  Visit stack[24];
  int top = 0;
  stack[top++] = (Visit){size / 2, (size + 1) / 4};
  while (top > 0) {
    Visit v = stack[--top];
    uint key = keys[v.node];
    if (key >= low && key <= high) {
      found++;
      sum += key;
    }
    if (v.half_width == 0)
      continue;
    if (key > low)
      stack[top++] = (Visit){v.node - v.half_width, v.half_width / 2};
    if (key < high)
      stack[top++] = (Visit){v.node + v.half_width, v.half_width / 2};
  }
  answers[query] = (uint2)(found, sum);
}
