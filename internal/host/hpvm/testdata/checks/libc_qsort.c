// A sort is given the array's size in place of its length.
#include "../kit.h"

static int compare(const void *a, const void *b) {
  return *(const short *)a - *(const short *)b; // want: out-of-bounds
}

int main(void) {
  short v[] = {2, 1};
  qsort(v, EITHER(sizeof v, 2), sizeof *v, compare); // want: out-of-bounds
}
