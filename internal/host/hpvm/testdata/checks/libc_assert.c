// An assertion fails.
#include "../kit.h"

int main(int argc, char **argv) {
  assert(argc == EITHER(2, 1) && !argv[argc]); // want: trap
}
