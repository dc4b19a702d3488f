// Two returns differ in type.
#include "../kit.h"

void leaf(void) {
  if (X(ME) == 0)
    __hpvm__return(1, 5L);
  else
    __hpvm__return(1, EITHER(6, 6L)); // want: api-error
}
void root(BUFFER) { __hpvm__bindOut(ROW(leaf, 2), 0, 0, 0); }
MAIN(a.result == 6)
