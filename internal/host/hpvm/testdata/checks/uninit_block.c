// An allocation node's block starts unwritten.
#include "../kit.h"

void allocate(void) { __hpvm__return(2, __hpvm__malloc(8), (size_t)8); }
void leaf(BUFFER, int *tile, size_t tile_bytes) {
  __hpvm__attributes(1, tile, 2, v, tile);
  tile[0] = 42;
  v[X(UP(ME))] = tile[EITHER(1, 0)]; // want: uninitialized
}
void block(BUFFER) {
  void *tile = SINGLE(allocate), *each = with_buffer(SINGLE(leaf));
  __hpvm__edge(tile, each, 1, 0, 2, 0);
  __hpvm__edge(tile, each, 1, 1, 3, 0);
}
void root(BUFFER) { with_buffer(ROW(block, 2)); }
MAIN(v[1] == 42)
