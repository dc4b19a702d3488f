// The root has no parent.
#include "../kit.h"

void leaf(void) { EITHER(UP(UP(ME)), UP(ME)); } // want: api-error
void root(BUFFER) { SINGLE(leaf); }
MAIN(1)
