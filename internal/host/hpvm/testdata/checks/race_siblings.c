// Bindings order nothing. Only the second write meets the read.
#include "../kit.h"

void produce(BUFFER) {
  __hpvm__attributes(0, 1, v);
  v[0] = 10;
  v[1] = 11; // want: data-race
  __hpvm__return(1, bytes);
}
void consume(BUFFER) {
  __hpvm__attributes(1, v, 1, v);
  v[2] = v[1]; // want: data-race
}
void inner(BUFFER) { with_buffer(SINGLE(consume)); }
void root(BUFFER) {
  void *first = with_buffer(SINGLE(produce));
  EITHER(with_buffer(SINGLE(inner)), after(first, 1, SINGLE(inner)));
}
MAIN(v[2] == 11)
