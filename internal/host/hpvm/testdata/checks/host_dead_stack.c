// A graph is given an array of a function that has returned.
#include "../kit.h"

DOUBLER(CPU_TARGET) // want: invalid-pointer
void prepare(struct args *a) {
  EITHER(, static) int v[N] = {1};
  llvm_hpvm_track_mem(a->v = v, a->bytes = sizeof v);
}
int main(void) {
  struct args a;
  __hpvm__init();
  prepare(&a);
  RUN(doubler, a);
  __hpvm__cleanup();
}
