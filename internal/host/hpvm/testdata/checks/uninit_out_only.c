// A leaf does not receive the old contents of an out-only buffer.
#include "../kit.h"

void leaf(BUFFER) {
  __hpvm__hint(GPU_TARGET);
  __hpvm__attributes(0, 1, v);
  EITHER(, v[X(ME)] = 5);
  v[X(ME)] += 1; // want: uninitialized
}
void root(BUFFER) { with_buffer(ROW(leaf, 4)); }
MAIN(v[3] == 6 && v[4] == 4)
