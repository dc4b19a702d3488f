// A block in local memory needs a barrier like any other.
#include "../kit.h"

void allocate(void) { __hpvm__return(2, __hpvm__malloc(16), (size_t)16); }
void leaf(BUFFER, int *tile, size_t tile_bytes) {
  __hpvm__attributes(2, v, tile, 2, v, tile);
  long i = X(ME), own = X(UP(ME)) * 4 + i;
  tile[i] = v[own]; // want: data-race
  EITHER(, __hpvm__barrier());
  v[own] = tile[3 - i]; // want: data-race
}
void block(BUFFER) {
  void *tile = SINGLE(allocate), *each = with_buffer(ROW(leaf, 4));
  __hpvm__edge(tile, each, 1, 0, 2, 0);
  __hpvm__edge(tile, each, 1, 1, 3, 0);
}
void root(BUFFER) { with_buffer(ROW(block, 2)); }
MAIN(v[0] == 3 && v[4] == 7)
