// Two nodes wait for each other.
#include "../kit.h"

void pass(size_t n) { __hpvm__return(1, n); }
void root(BUFFER) {
  void *a = SINGLE(pass), *b = SINGLE(pass);
  __hpvm__edge(a, b, 1, 0, 0, 0);
  EITHER(__hpvm__edge(b, a, 1, 0, 0, 0), __hpvm__bindIn(a, 1, 0, 0)); // want: malformed-graph
}
MAIN(1)
