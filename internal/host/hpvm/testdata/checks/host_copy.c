// A struct that a graph may see can be copied while it is partly set. What was not set stays so.
#include "../kit.h"

void leaf(void) {}
void root(BUFFER) { SINGLE(leaf); }
long run(struct args copy) {
  RUN(root, copy);
  return EITHER(copy.result, copy.bytes);
}
int main(void) {
  struct args a;
  a.bytes = 4;
  __hpvm__init();
  printf("%ld\n", run(a)); // want: uninitialized
  __hpvm__cleanup();
}
