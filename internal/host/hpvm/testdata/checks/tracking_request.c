// A request for an unknown address.
#include "../kit.h"

int main(void) {
  __hpvm__init();
  struct args a = counted();
  __hpvm__requestMemory(a.v + EITHER(1, 0), 4); // want: memory-tracking
  __hpvm__cleanup();
}
