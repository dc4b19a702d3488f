// A call comes after cleanup.
#include "../kit.h"

int main(void) {
  __hpvm__init();
  struct args a = counted();
  EITHER(__hpvm__cleanup(), );
  llvm_hpvm_untrack_mem(a.v); // want: api-error
  EITHER(, __hpvm__cleanup());
}
