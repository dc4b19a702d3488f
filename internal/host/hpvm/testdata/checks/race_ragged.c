// Replicas that create different graphs still rely only on their match across a one-to-one edge.
#include "../kit.h"

void count(BUFFER) {
  __hpvm__attributes(0, 1, v);
  v[X(ME)] = 10; // want: data-race
  __hpvm__return(2, bytes, X(ME) + 1);
}
void cell(BUFFER) {
  __hpvm__attributes(1, v, 1, v);
  long row = X(UP(ME));
  v[2 + row + X(ME)] += v[EITHER(0, row)]; // want: data-race
}
void row(BUFFER, size_t length) { with_buffer(ROW(cell, length)); }
void root(BUFFER) {
  void *counts = with_buffer(ROW(count, 2));
  __hpvm__edge(counts, after(counts, 0, ROW(row, 2)), 0, 1, 2, 0);
}
MAIN(v[2] == 12 && v[4] == 14 && v[5] == 5)
