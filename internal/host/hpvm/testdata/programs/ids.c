// Every replica of a leaf five levels deep sees its own path, whether or not its grid fits a work-group.
#include "../kit.h"

#define Y(node) __hpvm__getNodeInstanceID_y(node)
#define Z(node) __hpvm__getNodeInstanceID_z(node)

static long linear(long outer, void *node, int dims) {
  if (dims > 2)
    outer = outer * __hpvm__getNumNodeInstances_z(node) + Z(node);
  if (dims > 1)
    outer = outer * __hpvm__getNumNodeInstances_y(node) + Y(node);
  return outer * __hpvm__getNumNodeInstances_x(node) + X(node);
}

void leaf(BUFFER) {
  __hpvm__attributes(0, 1, v);
  void *near = UP(UP(ME)), *far = UP(near), *farthest = UP(far);
  long replica = linear(linear(linear(linear(0, farthest, 2), far, 3), near, 3), ME, 2);
  v[replica] = replica;
  __hpvm__return(1, replica);
}

// Its input comes by a one-to-one edge, so it differs among replicas.
void compare(long replica) {
  void *near = UP(UP(ME)), *far = UP(near), *farthest = UP(far);
  assert(replica == linear(linear(linear(linear(0, farthest, 2), far, 3), near, 3), ME, 2));
  __hpvm__return(1, replica);
}

static void nest(void *child) {
  __hpvm__bindIn(with_buffer(child), 2, 2, 0);
  __hpvm__bindOut(child, 0, 0, 0);
}
void plain(BUFFER, size_t width) {
  void *second = __hpvm__createNodeND(2, compare, width, 3L);
  __hpvm__edge(with_buffer(__hpvm__createNodeND(2, leaf, width, 3L)), second, 0, 0, 0, 0);
  __hpvm__bindOut(second, 0, 0, 0);
}
void near(BUFFER, size_t width) { nest(SINGLE(plain)); }
void far(BUFFER, size_t width) { nest(__hpvm__createNodeND(3, near, 2L, 1L, 3L)); }
void farthest(BUFFER, size_t width) { nest(__hpvm__createNodeND(3, far, 1L, 3L, 2L)); }
void root(BUFFER, size_t width) { nest(__hpvm__createNodeND(2, farthest, 2L, 2L)); }

int main(void) {
  __hpvm__init();
  for (size_t width = 5; width < 400; width *= 70) {
    long count = width * 3 * 6 * 6 * 4, right = 0;
    long args[4] = {(long)malloc(count * sizeof(int)), count * sizeof(int), width};
    int *v = (int *)args[0];
    llvm_hpvm_track_mem(v, args[1]);
    RUN(root, args);
    for (long i = 0; i < count; i++)
      right += v[i] == i;
    printf("%ld of %ld, last %ld\n", right, count, args[3]);
  }
  __hpvm__cleanup();
}
