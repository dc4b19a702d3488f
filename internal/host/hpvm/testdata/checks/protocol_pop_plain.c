// Only a stream takes a pop.
#include "../kit.h"

DOUBLER(CPU_TARGET)
int main(void) {
  __hpvm__init();
  struct args a = counted();
  void *graph = __hpvm__launch(EITHER(0, 1), doubler, &a);
  EITHER(, __hpvm__push(graph, &a));
  free(__hpvm__pop(graph)); // want: api-error
  __hpvm__wait(graph);
  __hpvm__cleanup();
}
