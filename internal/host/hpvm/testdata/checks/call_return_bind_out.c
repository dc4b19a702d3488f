// An internal node returns.
#include "../kit.h"

void leaf(void) { __hpvm__return(1, 5L); }
void root(BUFFER) {
  __hpvm__bindOut(SINGLE(leaf), 0, 0, 0);
  EITHER(__hpvm__return(1, bytes), ); // want: api-error
}
MAIN(a.result == 5)
