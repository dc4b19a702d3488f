// A pointer parameter is in neither list.
#include "../kit.h"

void leaf(BUFFER) {
  EITHER(__hpvm__attributes(0, 0), __hpvm__attributes(0, 1, v)); // want: node-attributes
  v++;
  *v = 5;
}
void root(BUFFER) { with_buffer(SINGLE(leaf)); }
MAIN(v[1] == 5)
