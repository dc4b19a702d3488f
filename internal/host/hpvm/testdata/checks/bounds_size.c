// The allocation is large enough, but the size that goes with the pointer is not.
#include "../kit.h"

DOUBLER(CPU_TARGET) // want: out-of-bounds
int main(void) {
  __hpvm__init();
  struct args a = counted();
  a.bytes = EITHER(N, N * sizeof(int));
  RUN(doubler, a);
  __hpvm__cleanup();
}
