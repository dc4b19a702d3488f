// Across a one-to-one edge a replica may rely only on its match.
#include "../kit.h"

void produce(BUFFER) {
  __hpvm__attributes(0, 1, v);
  v[X(ME)] = 10 + X(ME); // want: data-race
  __hpvm__return(1, bytes);
}
void consume(BUFFER) {
  __hpvm__attributes(1, v, 1, v);
  v[4 + X(ME)] = v[3 - X(ME)]; // want: data-race
}
void root(BUFFER) { after(with_buffer(ROW(produce, 4)), EITHER(0, 1), ROW(consume, 4)); }
MAIN(v[4] == 13)
