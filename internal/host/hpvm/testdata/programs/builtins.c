// The atomics and the math functions, in the older spelling, with the arguments passed by value.
#include <math.h>
#include <stdio.h>
#include <visc.h>

enum { CELLS = 13, REPLICAS = 3000 };

void update(int *v, size_t bytes, float x) {
  __visc__hint(DEVICE);
  __visc__attributes(1, v, 1, v);
  int i = __visc__getNodeInstanceID_x(__visc__getNode());
  __visc__atomic_add(v, i);
  __visc__atomic_sub(v + 1, 2);
  __visc__atomic_xchg(v + 2, 77);
  __visc__atomic_and(v + 3, ~(1 << i % 3));
  __visc__atomic_or(v + 4, 1 << i % 5);
  __visc__atomic_xor(v + 5, i == 9);
  __visc__atomic_min(v + 6, i - 5);
  __visc__atomic_max(v + 7, i - 5);
  __visc__atomic_umin(v + 8, i - 5);
  __visc__atomic_umax(v + 9, i - 5);
  __visc__atomic_dec(v + 10);
  if (__visc__atomic_cmpxchg(v + 11, 15, 99) == 15)
    __visc__atomic_inc(v + 12);
  if (i == 0)
    printf("%.3f %.3f %.3f %.3f %.3f %.3f %.3f\n", __visc__floor(x), __visc__sqrt(x), __visc__rsqrt(x), __visc__sin(x),
           __visc__cos(x), powf(x, 1.5f), atan2(x, 1) + fmodf(x, 2));
}

void root(int *v, size_t bytes, float x) {
  void *each = __visc__createNodeND(1, update, (size_t)REPLICAS);
  for (int port = 0; port < 3; port++)
    __visc__bindIn(each, port, port, 0);
}

struct __attribute__((packed)) args {
  int *v;
  size_t bytes;
  float x;
};

__attribute__((noinline)) void run(struct args args) { __visc__wait(__visc__launch(0, root, &args)); }

int main(int argc, char **argv) {
  int v[CELLS * argc];
  for (int i = 0; i < CELLS; i++)
    v[i] = 15;
  __visc__init();
  __visc__trackMemory(v, sizeof v);
  run((struct args){v, sizeof v, 6.25f});
  __visc__requestMemory(v, sizeof v);
  for (int i = 0; i < CELLS; i++)
    printf("%d ", v[i]);
  __visc__untrackMemory(v);
  __visc__cleanup();
}
