// Output 1 is bound, but not output 0.
#include "../kit.h"

void source(void) { __hpvm__return(1, 5L); }
void root(BUFFER) { __hpvm__bindOut(SINGLE(source), 0, EITHER(1, 0), 0); } // want: malformed-graph
MAIN(a.result == 5)
