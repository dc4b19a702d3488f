// An edge leaves a node that another node created.
#include "../kit.h"

static void *outer;
void source(void) { __hpvm__return(1, 5L); }
void sink(long n) {}
void inner(void) { __hpvm__edge(EITHER(outer, SINGLE(source)), SINGLE(sink), 1, 0, 0, 0); } // want: malformed-graph
void root(BUFFER) {
  outer = SINGLE(source);
  SINGLE(inner);
}
MAIN(1)
