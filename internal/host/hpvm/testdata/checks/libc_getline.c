// The pointer to the line is not set before the first call.
#include "../kit.h"

int main(void) {
  char *line EITHER(, = NULL);
  size_t size = 0;
  getline(&line, &size, stdin); // want: uninitialized
}
