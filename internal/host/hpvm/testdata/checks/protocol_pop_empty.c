// One pop too many.
#include "../kit.h"

DOUBLER(CPU_TARGET)
int main(void) {
  __hpvm__init();
  struct args a = counted();
  void *graph = __hpvm__launch(1, doubler, &a);
  __hpvm__push(graph, &a);
  for (int i = 0; i < EITHER(2, 1); i++)
    free(__hpvm__pop(graph)); // want: api-error
  __hpvm__wait(graph);
  __hpvm__cleanup();
}
