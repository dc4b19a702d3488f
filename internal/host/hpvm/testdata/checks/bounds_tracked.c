// More is tracked than there is.
#include "../kit.h"

int main(void) {
  int v[N];
  __hpvm__init();
  __hpvm__trackMemory(v, sizeof v + EITHER(1, 0)); // want: out-of-bounds
  __hpvm__cleanup();
}
