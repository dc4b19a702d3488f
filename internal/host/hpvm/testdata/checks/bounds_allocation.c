// One replica too many.
#include "../kit.h"

DOUBLER(CPU_TARGET) // want: out-of-bounds
void root(BUFFER) { with_buffer(ROW(twice, EITHER(N + 1, N))); }
MAIN(v[7] == 14)
