// The count of a return disagrees with its values.
#include "../kit.h"

void leaf(void) { __hpvm__return(EITHER(1, 2), 5L, 6L); } // want: api-error
void root(BUFFER) { __hpvm__bindOut(SINGLE(leaf), 0, 0, 0); }
MAIN(a.result == 5)
