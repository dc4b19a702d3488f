// Replicas of an internal node whose extents come by a one-to-one edge, and so differ.
#include "../kit.h"

void count(void) { __hpvm__return(1, X(UP(ME)) + X(ME) % 2 + 1); }

void cell(void) {
  long outer = X(UP(UP(ME))), row = X(UP(ME));
  __hpvm__return(1, 100 * outer + 10 * row + X(ME));
}

void row(size_t length) { __hpvm__bindOut(ROW(cell, length), 0, 0, 0); }

void show(long last) { printf("%ld\n", last); }

void table(void) {
  void *rows = ROW(row, 3);
  __hpvm__edge(ROW(count, 3), rows, 0, 0, 0, 0);
  __hpvm__edge(rows, ROW(show, 3), 0, 0, 0, 0);
}

void root(BUFFER) { ROW(table, 2); }
MAIN(1)
