// Part of what is written is uninitialised, though the bytes beside it were set in a loop.
#include "../kit.h"

int main(void) {
  char *text = malloc(N);
  for (int i = 0; i < EITHER(N - 1, N); i++)
    text[i] = 'a';
  fwrite(text, 1, N, stdout); // want: uninitialized
}
