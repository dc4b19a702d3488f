// An array that a graph may see is still bounded.
#include "../kit.h"

int main(void) {
  int v[N];
  __hpvm__init();
  llvm_hpvm_track_mem(v, sizeof v);
  for (int i = 0; i < EITHER(N + 1, N); i++)
    v[i] = i; // want: out-of-bounds
  __hpvm__cleanup();
}
