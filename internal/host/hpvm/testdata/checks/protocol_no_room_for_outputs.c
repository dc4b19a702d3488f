// The argument struct has no room for the outputs.
#include "../kit.h"

void leaf(void) { __hpvm__return(1, 5L); }
void root(long a) { __hpvm__bindOut(SINGLE(leaf), 0, 0, 0); }
int main(void) {
  long args[EITHER(1, 2)] = {0};
  __hpvm__init();
  RUN(root, args); // want: api-error
  __hpvm__cleanup();
}
