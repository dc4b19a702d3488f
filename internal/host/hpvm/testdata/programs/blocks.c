// Blocks that cannot be local memory: one for each parent replica that passes through two leaves,
// and one that is bound out to the host.
#include "../kit.h"

void allocate(void) {
  size_t bytes = 4 * sizeof(int);
  __hpvm__return(2, __hpvm__malloc(bytes), bytes);
}

void fill(BUFFER) {
  __hpvm__attributes(0, 1, v);
  v[X(ME)] = 10 * X(UP(ME)) + X(ME);
  __hpvm__return(2, v, bytes);
}

void sum(BUFFER) {
  __hpvm__attributes(1, v, 0);
  printf("%d\n", v[0] + v[1] + v[2] + v[3]);
  __hpvm__return(1, v + 1);
}

static void *fed(void *from, void *to) {
  __hpvm__edge(from, to, 1, 0, 0, 0);
  __hpvm__edge(from, to, 1, 1, 1, 0);
  return to;
}
void block(void) { __hpvm__bindOut(fed(fed(SINGLE(allocate), ROW(fill, 4)), SINGLE(sum)), 0, 0, 0); }
void root(void) { __hpvm__bindOut(ROW(block, 3), 0, 0, 0); }

int main(void) {
  int *last;
  __hpvm__init();
  RUN(root, last);
  printf("%d %d\n", last[-1], last[2]);
  __hpvm__cleanup();
}
