// A barrier does not order replicas under different replicas of the parent.
#include "../kit.h"

void leaf(BUFFER) {
  __hpvm__attributes(1, v, 1, v);
  long block = X(UP(ME)), i = X(ME);
  int other = v[EITHER((1 - block), block) * 4 + 3 - i]; // want: data-race
  __hpvm__barrier();
  v[block * 4 + i] = other; // want: data-race
}
void block(BUFFER) { with_buffer(ROW(leaf, 4)); }
void root(BUFFER) { with_buffer(ROW(block, 2)); }
MAIN(v[0] == 3 && v[7] == 4)
