// An array that a graph may see is fresh each time round its loop.
#include "../kit.h"

void leaf(BUFFER) {
  __hpvm__attributes(1, v, 0);
  printf("%d\n", v[0]); // want: uninitialized
}
void root(BUFFER) { with_buffer(SINGLE(leaf)); }
int main(void) {
  __hpvm__init();
  for (int i = 0; i < 2; i++) {
    int v[1];
    struct args a = {v, sizeof v};
    if (i < EITHER(1, 2))
      v[0] = i;
    llvm_hpvm_track_mem(v, sizeof v);
    RUN(root, a);
    llvm_hpvm_untrack_mem(v);
  }
  __hpvm__cleanup();
}
