// The host writes pinned memory that it has freed.
#include "expect.h"

int main() {
  int *host = pinned<int>(8);
  CHECK(cudaFreeHost(host));
  host[1] = 1; // want: invalid-pointer
}
