// What the test programs share. Each one under checks/ has a bug, and with -DFIXED is its own
// corrected twin.
#include <assert.h>
#include <hpvm.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef FIXED
#define EITHER(bug, fix) fix
#else
#define EITHER(bug, fix) bug
#endif

#define N 8
#define BUFFER int *v, size_t bytes
#define ME __hpvm__getNode()
#define UP(node) __hpvm__getParentNode(node)
#define X(node) __hpvm__getNodeInstanceID_x(node)
#define SINGLE(f) __hpvm__createNodeND(0, f)
#define ROW(f, n) __hpvm__createNodeND(1, f, (size_t)(n))

struct __attribute__((packed)) args {
  int *v;
  size_t bytes;
  long result;
};

// Binds the caller's buffer and its size to a child.
static inline void *with_buffer(void *child) {
  __hpvm__bindIn(child, 0, 0, 0);
  __hpvm__bindIn(child, 1, 1, 0);
  return child;
}

// Gives a child the caller's buffer, and its size by an edge from an earlier child.
static inline void *after(void *earlier, int all, void *child) {
  __hpvm__bindIn(child, 0, 0, 0);
  __hpvm__edge(earlier, child, all, 0, 1, 0);
  return child;
}

// Returns the arguments for a tracked buffer that holds 0 to N - 1.
static inline struct args counted(void) {
  struct args a = {malloc(N * sizeof(int)), N * sizeof(int), -1};
  for (int i = 0; i < N; i++)
    a.v[i] = i;
  llvm_hpvm_track_mem(a.v, a.bytes);
  return a;
}

#define RUN(root, a) __hpvm__wait(__hpvm__launch(0, root, &(a)))

// A main that runs root on such a buffer, v, and then asserts a condition.
#define MAIN(condition)                                                        \
  int main(void) {                                                             \
    __hpvm__init();                                                            \
    struct args a = counted();                                                 \
    RUN(root, a);                                                              \
    int *v = llvm_hpvm_request_mem(a.v, a.bytes);                              \
    __hpvm__cleanup();                                                         \
    assert(EITHER(1, condition));                                              \
  }

// A leaf that doubles its own element and returns the size, and a root over N replicas of it.
#define DOUBLER(target)                                                        \
  void twice(BUFFER) {                                                         \
    __hpvm__hint(target);                                                      \
    __hpvm__attributes(1, v, 1, v);                                            \
    v[X(ME)] *= 2;                                                             \
    __hpvm__return(1, bytes);                                                  \
  }                                                                            \
  void doubler(BUFFER) { with_buffer(ROW(twice, N)); }
