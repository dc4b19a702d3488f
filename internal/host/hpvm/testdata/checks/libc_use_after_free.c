// The read comes after a loop of quick ones.
#include "../kit.h"

int main(void) {
  int *v = calloc(N, sizeof *v), sum = 0;
  for (int round = 0; round < 2; round++) {
    for (int i = 0; i < N; i++)
      sum += v[i]; // want: invalid-pointer
    if (round == EITHER(0, 1))
      free(v);
  }
  return sum;
}
