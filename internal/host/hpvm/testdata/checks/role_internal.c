// An internal node computes.
#include "../kit.h"

DOUBLER(CPU_TARGET)
void root(BUFFER) {
  EITHER(v[0] = 1, ); // want: api-error
  with_buffer(SINGLE(doubler));
}
MAIN(v[1] == 2)
