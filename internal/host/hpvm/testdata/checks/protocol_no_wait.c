// A graph is never waited for.
#include "../kit.h"

DOUBLER(CPU_TARGET)
int main(void) {
  __hpvm__init();
  struct args a = counted();
  void *graph = __hpvm__launch(0, doubler, &a); // want: api-error
  EITHER(, __hpvm__wait(graph));
  __hpvm__cleanup();
}
