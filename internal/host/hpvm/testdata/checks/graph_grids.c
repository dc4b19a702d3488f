// A one-to-one edge joins unequal grids.
#include "../kit.h"

DOUBLER(CPU_TARGET)
void root(BUFFER) {
  after(with_buffer(ROW(twice, N)), EITHER(0, 1), ROW(twice, 4)); // want: malformed-graph
}
MAIN(v[3] == 12 && v[4] == 8)
