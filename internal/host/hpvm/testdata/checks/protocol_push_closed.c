// A wait closes a stream.
#include "../kit.h"

DOUBLER(CPU_TARGET)
int main(void) {
  __hpvm__init();
  struct args a = counted();
  void *graph = __hpvm__launch(1, doubler, &a);
  EITHER(__hpvm__wait(graph), );
  __hpvm__push(graph, &a); // want: api-error
  EITHER(, __hpvm__wait(graph));
  __hpvm__cleanup();
}
