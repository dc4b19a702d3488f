// A leaf is given a buffer that is no longer tracked.
#include "../kit.h"

DOUBLER(CPU_TARGET)
int main(void) {
  __hpvm__init();
  struct args a = counted();
  EITHER(llvm_hpvm_untrack_mem(a.v), );
  RUN(doubler, a); // want: memory-tracking
  llvm_hpvm_request_mem(a.v, a.bytes);
  __hpvm__cleanup();
}
