// The parent has no such input.
#include "../kit.h"

void sink(size_t n) {}
void root(BUFFER) { __hpvm__bindIn(SINGLE(sink), EITHER(2, 1), 0, 0); } // want: malformed-graph
MAIN(1)
