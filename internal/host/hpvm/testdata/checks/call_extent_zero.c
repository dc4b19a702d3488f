// An extent is zero.
#include "../kit.h"

void leaf(void) {}
void root(BUFFER) { ROW(leaf, bytes / EITHER(64, 4)); } // want: api-error
MAIN(1)
