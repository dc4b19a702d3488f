// Motion estimation by diamond search over 8 by 8 blocks of bytes: 16-bit sums of absolute differences,
// given up as soon as they pass the best so far.
#define BLOCK 8
#define RANGE 16
constant char2 diamond[8] = {(char2)(0, -2), (char2)(1, -1), (char2)(2, 0),  (char2)(1, 1),
                             (char2)(0, 2),  (char2)(-1, 1), (char2)(-2, 0), (char2)(-1, -1)};

ushort difference(global const uchar *a, global const uchar *b, int pitch, ushort limit) {
  ushort sum = 0;
  for (int row = 0; row < BLOCK && sum < limit; row++) {
    for (int column = 0; column < BLOCK; column++) sum += abs_diff(a[column], b[column]);
    a += pitch;
    b += pitch;
  }
  return sum;
}

kernel void motion(global const uchar *frame, global const uchar *reference, global char2 *vectors, global ushort *costs) {
  int width = get_global_size(0) * BLOCK, height = get_global_size(1) * BLOCK;
  int x = get_global_id(0) * BLOCK, y = get_global_id(1) * BLOCK;
  global const uchar *block = frame + y * width + x;
  ushort least = difference(block, reference + y * width + x, width, USHRT_MAX);
  char2 best = 0, centre;
  do {
    centre = best;
    for (int i = 0; i < 8; i++) {
      char2 v = centre + diamond[i];
      int left = x + v.x, top = y + v.y;
      if (abs(v.x) > RANGE || abs(v.y) > RANGE) continue;
      if (left < 0 || top < 0 || left > width - BLOCK || top > height - BLOCK) continue;
      ushort cost = difference(block, reference + top * width + left, width, least);
      if (cost < least) {
        least = cost;
        best = v;
      }
    }
  } while (any(best != centre));
  size_t g = get_global_id(1) * get_global_size(0) + get_global_id(0);
  vectors[g] = best;
  costs[g] = least;
}
