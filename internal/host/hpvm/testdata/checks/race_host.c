// The host reads before it waits. An element that the graph leaves alone is fine.
#include "../kit.h"

void leaf(BUFFER) {
  __hpvm__attributes(0, 1, v);
  v[1] = 9; // want: data-race
}
void root(BUFFER) { with_buffer(SINGLE(leaf)); }
int main(void) {
  __hpvm__init();
  struct args a = counted();
  void *graph = __hpvm__launch(0, root, &a);
  printf("%d\n", a.v[EITHER(1, 2)]); // want: data-race
  __hpvm__wait(graph);
  assert(a.v[1] == 9);
  __hpvm__cleanup();
}
