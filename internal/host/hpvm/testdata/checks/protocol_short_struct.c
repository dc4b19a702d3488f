// The argument struct has no room for the last parameter.
#include "../kit.h"

void leaf(void) {}
void root(long a, long b) { SINGLE(leaf); }
int main(void) {
  long args[EITHER(1, 2)] = {0};
  __hpvm__init();
  RUN(root, args); // want: api-error
  __hpvm__cleanup();
}
