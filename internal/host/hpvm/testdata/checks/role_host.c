// The host makes a leaf's call.
#include "../kit.h"

int main(void) {
  __hpvm__init();
  EITHER(__hpvm__barrier(), ); // want: api-error
  __hpvm__cleanup();
}
