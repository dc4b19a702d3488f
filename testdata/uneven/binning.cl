// The binning stage of a rasteriser: each triangle takes a slot in every screen tile that it may cover.
// Only counts are dumped, since the slots depend on the schedule.
uint mix32(uint x) {
  x = (x ^ x >> 16) * 0x3d4d51cbu + 0x9du;
  x = (x ^ x >> 14) * 0xa54f6e35u;
  return x ^ x >> 15;
}

#define TILE 16
#define TILES 128
int2 offset(uint h, int reach) { return (int2)((int)(h & 255), (int)(h >> 8 & 255)) * reach / 256; }

int cross2(int2 a, int2 b) { return a.x * b.y - a.y * b.x; }

// Whether the tile's innermost corner lies inside the edge.
bool reaches(int2 from, int2 to, int2 tile) {
  int2 edge = to - from;
  int2 corner = tile * TILE + (int2)(edge.y < 0 ? TILE : 0, edge.x > 0 ? TILE : 0);
  return cross2(edge, corner - from) >= 0;
}

kernel void binning(global const uint *triangles, global uint *bins, global uint *counts, global uint *dropped, uint capacity) {
  uint g = get_global_id(0), h = mix32(triangles[g]), shape = mix32(h);
  int reach = h >> 26 ? 24 : 160;
  int2 a = (int2)((int)(h & 2047), (int)(h >> 11 & 2047));
  int2 b = a + offset(shape, reach), c = a + offset(shape >> 16, reach);
  if (cross2(b - a, c - a) <= 0) return; // it faces away
  int2 first = min(a, min(b, c)) / TILE, last = min(max(a, max(b, c)) / TILE, TILES - 1);
  for (int y = first.y; y <= last.y; y++)
    for (int x = first.x; x <= last.x; x++) {
      int2 tile = (int2)(x, y);
      if (!reaches(a, b, tile) || !reaches(b, c, tile) || !reaches(c, a, tile)) continue;
      uint bin = y * TILES + x, slot = atomic_inc(counts + bin);
      if (slot < capacity)
        bins[bin * capacity + slot] = g;
      else
        atomic_inc(dropped);
    }
}
