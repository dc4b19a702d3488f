// Shuffles records by a Feistel permutation with cycle walking: each lands far from its neighbour.
uint mix32(uint x) {
  x = (x ^ x >> 16) * 0x3d4d51cbu + 0x9du;
  x = (x ^ x >> 14) * 0xa54f6e35u;
  return x ^ x >> 15;
}

typedef struct {
  uint id, value;
  ushort label, fold;
} Record;

uint permute(uint index, uint count, uint key) {
  uint bits = (33 - clz(count - 1)) / 2, mask = (1u << bits) - 1;
  do {
    uint left = index >> bits, right = index & mask;
    for (uint round = 0; round < 4; round++) {
      uint next = left ^ (mix32(right + key * (round + 1)) & mask);
      left = right;
      right = next;
    }
    index = left << bits | right;
  } while (index >= count);
  return index;
}

kernel void feistel(global const uint *values, global Record *records, global uint *places, uint count, uint key) {
  uint g = get_global_id(0);
  if (g >= count) return;
  uint to = permute(g, count, key);
  Record r = {g, values[g], values[g] % 10, to % 5};
  records[to] = r;
  places[g] = to;
}
