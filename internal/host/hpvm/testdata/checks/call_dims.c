// A node has at most three dimensions.
#include "../kit.h"

void leaf(void) {}
void root(BUFFER) {
  EITHER(__hpvm__createNodeND(4, leaf, 2L, 2L, 2L, 2L), __hpvm__createNodeND(3, leaf, 2L, 2L, 4L)); // want: api-error
}
MAIN(1)
