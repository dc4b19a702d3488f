// The size is larger than the allocation.
#include "../kit.h"

DOUBLER(CPU_TARGET)
int main(void) {
  __hpvm__init();
  struct args a = counted();
  a.bytes *= EITHER(2, 1);
  RUN(doubler, a); // want: out-of-bounds
  __hpvm__cleanup();
}
