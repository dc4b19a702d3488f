// A pointer into a tracked buffer is not tracked itself.
#include "../kit.h"

DOUBLER(GPU_TARGET)
void root(BUFFER) { with_buffer(ROW(twice, 2)); }
int main(void) {
  __hpvm__init();
  struct args a = counted();
  a.v += 2;
  a.bytes = 2 * sizeof(int);
  EITHER(, llvm_hpvm_track_mem(a.v, a.bytes));
  RUN(root, a); // want: memory-tracking
  EITHER(, llvm_hpvm_request_mem(a.v, a.bytes));
  assert(a.v[-1] == 1 && a.v[1] == 6 && a.v[2] == 4);
  __hpvm__cleanup();
}
