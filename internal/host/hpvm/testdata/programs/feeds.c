// Replicas of an internal node whose graphs differ only in where one link comes from. The macro
// gives both calls the same place.
#include "../kit.h"

#define FEED(by_edge, from, to) ((by_edge) ? (void)__hpvm__edge(from, to, 1, 0, 0, 0) : __hpvm__bindIn(to, 0, 0, 0))

void count(void) { __hpvm__return(1, (long)X(ME)); }

void seven(void) { __hpvm__return(1, 7L); }

void show(long n) { printf("%ld\n", n); }

void pick(long replica) {
  void *from = SINGLE(seven);
  void *to = SINGLE(show);
  FEED(replica == 0, from, to);
}

void root(BUFFER) { __hpvm__edge(ROW(count, 2), ROW(pick, 2), 0, 0, 0, 0); }
MAIN(1)
