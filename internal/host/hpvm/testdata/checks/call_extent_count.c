// The dimensions disagree with the extents.
#include "../kit.h"

void leaf(void) {}
void root(BUFFER) { __hpvm__createNodeND(EITHER(2, 1), leaf, bytes); } // want: api-error
MAIN(1)
