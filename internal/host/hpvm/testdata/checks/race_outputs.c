// A graph's outputs are in the argument struct only after the wait.
#include "../kit.h"

void leaf(void) { __hpvm__return(1, 7L); }
void root(BUFFER) { __hpvm__bindOut(SINGLE(leaf), 0, 0, 0); }
int main(void) {
  __hpvm__init();
  struct args a = counted();
  void *graph = __hpvm__launch(0, root, &a); // want: data-race
  EITHER(, __hpvm__wait(graph));
  assert(a.result == 7); // want: data-race
  EITHER(__hpvm__wait(graph), );
  __hpvm__cleanup();
}
