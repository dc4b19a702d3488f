// An entry is not a pointer parameter.
#include "../kit.h"

void leaf(BUFFER) {
  __hpvm__attributes(1, v, 1, EITHER(v + 1, v)); // want: node-attributes
}
void root(BUFFER) { with_buffer(SINGLE(leaf)); }
MAIN(1)
