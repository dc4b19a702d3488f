// A block is freed twice.
#include "../kit.h"

int main(void) {
  char *text = strdup("a");
  free(text);
  EITHER(, text = NULL);
  free(text); // want: invalid-pointer
}
