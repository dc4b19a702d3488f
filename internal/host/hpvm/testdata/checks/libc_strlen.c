// A string has no terminator.
#include "../kit.h"

int main(void) {
  char *text = malloc(2);
  text[0] = 'a', text[1] = EITHER('b', 0);
  printf("%zu\n", strlen(text)); // want: out-of-bounds
}
