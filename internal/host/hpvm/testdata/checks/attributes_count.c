// A count disagrees with the operands.
#include "../kit.h"

void leaf(BUFFER) {
  __hpvm__attributes(EITHER(2, 1), v, 1, v); // want: api-error
}
void root(BUFFER) { with_buffer(SINGLE(leaf)); }
MAIN(1)
