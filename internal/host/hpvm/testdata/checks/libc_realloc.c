// What realloc adds is uninitialised.
#include "../kit.h"

int main(void) {
  int *v = realloc(calloc(2, sizeof *v), 4 * sizeof *v);
  for (int i = 0; i < EITHER(3, 2); i++)
    if (v[i]) // want: uninitialized
      return 1;
}
