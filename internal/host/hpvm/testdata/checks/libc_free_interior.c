// Only the start of a block may be freed.
#include "../kit.h"

int main(void) {
  char *text = malloc(4);
  free(text + EITHER(1, 0)); // want: invalid-pointer
}
