// An edge orders its ends only under one replica of their parent.
#include "../kit.h"

void produce(BUFFER) {
  __hpvm__attributes(0, 1, v);
  v[2 * X(UP(ME)) + X(ME)] = 10 + X(UP(ME)); // want: data-race
  __hpvm__return(1, bytes);
}
void consume(BUFFER) {
  __hpvm__attributes(1, v, 1, v);
  long block = X(UP(ME)), from = 2 * EITHER((1 - block), block);
  v[4 + block] = v[from] + v[from + 1]; // want: data-race
}
void block(BUFFER) { after(with_buffer(ROW(produce, 2)), 1, SINGLE(consume)); }
void root(BUFFER) { with_buffer(ROW(block, 2)); }
MAIN(v[4] == 20 && v[5] == 22)
