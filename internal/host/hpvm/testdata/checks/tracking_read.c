// The host reads what a GPU wrote. Untracking copies nothing back.
#include "../kit.h"

DOUBLER(GPU_TARGET)
int main(void) {
  __hpvm__init();
  struct args a = counted();
  RUN(doubler, a);
  EITHER(, llvm_hpvm_request_mem(a.v, a.bytes));
  llvm_hpvm_untrack_mem(a.v);
  assert(a.v[3] == 6); // want: memory-tracking
  __hpvm__cleanup();
}
