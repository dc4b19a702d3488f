// A word is longer than its buffer.
#include "../kit.h"

int main(void) {
  char word[4];
  sscanf("overrun", EITHER("%s", "%3s"), word); // want: out-of-bounds
}
