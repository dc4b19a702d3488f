// Only some replicas reach the barrier.
#include "../kit.h"

void leaf(void) {
  if (X(ME) < EITHER(3, N))
    __hpvm__barrier(); // want: divergence
}
void root(BUFFER) { ROW(leaf, N); }
MAIN(1)
