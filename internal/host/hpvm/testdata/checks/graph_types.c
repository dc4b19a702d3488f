// A float is returned as a double.
#include "../kit.h"

void source(void) { __hpvm__return(1, 1.5f); }
void sink(EITHER(float, double) x) { __hpvm__return(1, (long)(2 * x)); }
void root(BUFFER) {
  void *to = SINGLE(sink);
  __hpvm__edge(SINGLE(source), to, 1, 0, 0, 0); // want: malformed-graph
  __hpvm__bindOut(to, 0, 0, 0);
}
MAIN(a.result == 3)
