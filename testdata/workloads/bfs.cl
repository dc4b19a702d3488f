// One level of breadth-first search: many work-items store the same value to one flag.
uint scramble(uint v) {
  v *= 0x9e3779b1u;
  return v ^ v >> 14;
}
kernel void bfs(global const uint *labels, global uchar *reached, global int *again, uint nodes) {
  uint node = get_global_id(0);
  if (node >= nodes || scramble(labels[node]) % 3 != 0)
    return;
  uint degree = 2 + scramble(node) % 13;
  for (uint edge = 0; edge < degree; edge++) {
    uint next = scramble(node * 16 + edge) % nodes;
    if (scramble(labels[next]) % 3 == 1) {
      reached[next] = 1;
      *again = 1;
    }
  }
}
