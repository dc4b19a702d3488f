// A leaf asks about a dimension that it lacks.
#include "../kit.h"

void leaf(void) {
  __hpvm__return(1, EITHER(__hpvm__getNumNodeInstances_y, __hpvm__getNumNodeInstances_x)(ME)); // want: api-error
}
void root(BUFFER) { __hpvm__bindOut(ROW(leaf, 3), 0, 0, 0); }
MAIN(a.result == 3)
