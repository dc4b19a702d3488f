// A buffer is untracked twice. Tracking it twice counts once.
#include "../kit.h"

int main(void) {
  __hpvm__init();
  struct args a = counted();
  __hpvm__trackMemory(a.v, a.bytes);
  EITHER(__hpvm__untrackMemory(a.v), );
  __hpvm__untrackMemory(a.v); // want: memory-tracking
  __hpvm__cleanup();
}
