// An extent is an int.
#include "../kit.h"

void leaf(void) {}
void root(BUFFER) { __hpvm__createNodeND(1, leaf, EITHER(4, 4L)); } // want: api-error
MAIN(1)
