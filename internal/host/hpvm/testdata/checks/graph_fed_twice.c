// An input is fed by a binding and by an edge.
#include "../kit.h"

DOUBLER(CPU_TARGET)
void root(BUFFER) {
  void *second = after(with_buffer(ROW(twice, N)), 0, ROW(twice, N));
  EITHER(__hpvm__bindIn(second, 1, 1, 0), ); // want: malformed-graph
}
MAIN(v[1] == 4)
