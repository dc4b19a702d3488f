// A node contains itself, by way of another.
#include "../kit.h"

DOUBLER(CPU_TARGET)
void root(BUFFER);
void middle(BUFFER) { with_buffer(SINGLE(EITHER(root, doubler))); } // want: malformed-graph
void root(BUFFER) { with_buffer(SINGLE(middle)); }
MAIN(v[1] == 2)
