// The host frees a buffer that a graph may still be reading.
#include "../kit.h"

void leaf(BUFFER) {
  __hpvm__attributes(1, v, 0);
  printf("%d\n", v[1]); // want: data-race
}
void root(BUFFER) { with_buffer(SINGLE(leaf)); }
int main(void) {
  __hpvm__init();
  struct args a = counted();
  void *graph = __hpvm__launch(0, root, &a);
  EITHER(free(a.v), ); // want: data-race
  __hpvm__wait(graph);
  EITHER(, free(a.v));
  __hpvm__cleanup();
}
