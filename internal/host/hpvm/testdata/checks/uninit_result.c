// The host reads an element that no replica wrote.
#include "../kit.h"

void leaf(BUFFER) {
  __hpvm__attributes(0, 1, v);
  v[X(ME)] = 1;
}
void root(BUFFER) { with_buffer(ROW(leaf, EITHER(N - 1, N))); }
int main(void) {
  int v[N], sum = 0;
  struct args a = {v, sizeof v};
  __hpvm__init();
  llvm_hpvm_track_mem(v, sizeof v);
  RUN(root, a);
  for (int i = 0; i < N; i++)
    sum += v[i];
  printf("%d\n", sum); // want: uninitialized
  __hpvm__cleanup();
}
