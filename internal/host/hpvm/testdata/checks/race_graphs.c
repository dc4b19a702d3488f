// Nothing orders two graphs that are both in flight.
#include "../kit.h"

DOUBLER(CPU_TARGET) // want: data-race
int main(void) {
  __hpvm__init();
  struct args a = counted();
  void *first = __hpvm__launch(0, doubler, &a);
  EITHER(, __hpvm__wait(first));
  RUN(doubler, a);
  EITHER(__hpvm__wait(first), );
  assert(a.v[3] == 12);
  __hpvm__cleanup();
}
