// An internal child has no such output.
#include "../kit.h"

void source(void) { __hpvm__return(1, 5L); }
void inner(void) { __hpvm__bindOut(SINGLE(source), 0, 0, 0); }
void root(BUFFER) { __hpvm__bindOut(SINGLE(inner), EITHER(1, 0), 0, 0); } // want: malformed-graph
MAIN(a.result == 5)
