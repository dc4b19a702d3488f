// Only a stream takes a push.
#include "../kit.h"

DOUBLER(CPU_TARGET)
int main(void) {
  __hpvm__init();
  struct args a = counted();
  void *graph = __hpvm__launch(EITHER(0, 1), doubler, &a);
  __hpvm__push(graph, &a); // want: api-error
  __hpvm__wait(graph);
  assert(a.v[1] == 2);
  __hpvm__cleanup();
}
