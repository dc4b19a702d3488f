// An output goes to two places.
#include "../kit.h"

void source(void) { __hpvm__return(2, 5L, 6L); }
void sink(long n) {}
void root(BUFFER) {
  void *from = SINGLE(source);
  __hpvm__edge(from, SINGLE(sink), 1, 0, 0, 0);
  __hpvm__bindOut(from, EITHER(0, 1), 0, 0); // want: malformed-graph
}
MAIN(a.result == 6)
