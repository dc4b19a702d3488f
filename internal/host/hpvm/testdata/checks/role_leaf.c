// A leaf makes the host's call.
#include "../kit.h"

void leaf(BUFFER) {
  __hpvm__attributes(1, v, 0);
  EITHER(llvm_hpvm_request_mem(v, bytes), ); // want: api-error
}
void root(BUFFER) { with_buffer(ROW(leaf, 2)); }
MAIN(1)
