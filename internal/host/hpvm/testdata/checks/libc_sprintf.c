// The terminator needs room too.
#include "../kit.h"

int main(void) {
  char text[EITHER(3, 4)];
  sprintf(text, "%d", 123); // want: out-of-bounds
}
