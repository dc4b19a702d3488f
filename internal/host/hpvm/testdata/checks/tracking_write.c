// The host writes a buffer that a GPU has a copy of. It may read it.
#include "../kit.h"

void leaf(BUFFER) {
  __hpvm__hint(GPU_TARGET);
  __hpvm__attributes(1, v, 0);
}
void root(BUFFER) { with_buffer(SINGLE(leaf)); }
int main(void) {
  __hpvm__init();
  struct args a = counted();
  RUN(root, a);
  assert(a.v[3] == 3);
  EITHER(, llvm_hpvm_request_mem(a.v, a.bytes));
  memset(a.v, 0, a.bytes); // want: memory-tracking
  __hpvm__cleanup();
}
