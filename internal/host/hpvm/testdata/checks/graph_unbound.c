// An input is fed by nothing.
#include "../kit.h"

DOUBLER(CPU_TARGET)
void root(BUFFER) {
  void *child = ROW(twice, N); // want: malformed-graph
  __hpvm__bindIn(child, 0, 0, 0);
  EITHER(, __hpvm__bindIn(child, 1, 1, 0));
}
MAIN(v[1] == 2)
