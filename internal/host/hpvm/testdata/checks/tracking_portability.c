// After a leaf on the CPU, a missing request is reported only under --strict.
#include "../kit.h"

// flags: --strict
DOUBLER(CPU_TARGET)
int main(void) {
  __hpvm__init();
  struct args a = counted();
  RUN(doubler, a);
  EITHER(, llvm_hpvm_request_mem(a.v, a.bytes));
  assert(a.v[3] == 6); // want: memory-tracking
  __hpvm__cleanup();
}
