// A call comes before init.
#include "../kit.h"

int main(void) {
  int v[N];
  EITHER(, __hpvm__init());
  llvm_hpvm_track_mem(v, sizeof v); // want: api-error
  EITHER(__hpvm__init(), );
  __hpvm__cleanup();
}
