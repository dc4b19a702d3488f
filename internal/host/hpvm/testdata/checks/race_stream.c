// Stages overlap on different items, so items may not share a buffer.
#include "../kit.h"

void fill(BUFFER) {
  __hpvm__attributes(0, 1, v);
  v[0] = 5; // want: data-race
  __hpvm__return(1, bytes);
}
void peek(BUFFER) {
  __hpvm__attributes(1, v, 0);
  __hpvm__return(1, v[0]); // want: data-race
}
void root(BUFFER) {
  void *first = SINGLE(fill), *second = SINGLE(peek);
  __hpvm__bindIn(first, 0, 0, 1);
  __hpvm__bindIn(first, 1, 1, 1);
  __hpvm__bindIn(second, 0, 0, 1);
  __hpvm__edge(first, second, 1, 0, 1, 1);
  __hpvm__bindOut(second, 0, 0, 1);
}
int main(void) {
  __hpvm__init();
  struct args a = counted(), b = EITHER(a, counted());
  void *stream = __hpvm__launch(1, root, &a);
  __hpvm__push(stream, &a);
  __hpvm__push(stream, &b);
  __hpvm__wait(stream);
  assert(*(int *)__hpvm__pop(stream) + *(int *)__hpvm__pop(stream) == 10);
  __hpvm__cleanup();
}
