// A field of the argument struct is not set. One that nothing is bound to need not be.
#include "../kit.h"

void leaf(long n) { printf("%ld\n", n); }
void root(int *unused, size_t bytes, long n) { __hpvm__bindIn(SINGLE(leaf), 2, 0, 0); }
int main(void) {
  struct args a;
  EITHER(a.bytes, a.result) = 1;
  __hpvm__init();
  RUN(root, a); // want: uninitialized
  __hpvm__cleanup();
}
