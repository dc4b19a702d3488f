// A format does not suit its arguments.
#include "../kit.h"

int main(void) {
  const char *format = EITHER("%s\n", "%.1f\n");
  fprintf(stdout, format, 1.5); // want: trap
}
