// A write through a pointer that is listed only as read. The wrapper's lists do not count.
#include "../kit.h"

void leaf(BUFFER) {
  EITHER(__hpvm__attributes(1, v, 0), __hpvm__attributes(1, v, 1, v));
  v[X(ME)]++; // want: access-mode
}
void root(BUFFER) {
  __hpvm__attributes(0, 0);
  with_buffer(ROW(leaf, N));
}
MAIN(v[0] == 1)
