// In a stream, a binding that does not stream keeps its value from launch, and one stage takes its
// items in order. The root is chosen at run time, and the second one is itself a leaf.
#include "../kit.h"

void accumulate(BUFFER, long step) {
  __hpvm__attributes(1, v, 1, v);
  __hpvm__return(2, v[1] += step, step / 2.0);
}

void root(BUFFER, long step) {
  void *stage = with_buffer(SINGLE(accumulate));
  __hpvm__bindIn(stage, 2, 2, 1);
  __hpvm__bindOut(stage, 0, 0, 1);
  __hpvm__bindOut(stage, 1, 1, 1);
}

int main(void) {
  void (*roots[])(BUFFER, long) = {root, accumulate};
  __hpvm__init();
  for (int which = 0; which < 2; which++) {
    struct args fixed = counted(), item;
    void *stream = __hpvm__launch(1, roots[which], &fixed);
    if (which == 1)
      item = fixed;
    for (item.result = 1; item.result <= 3; item.result++)
      __hpvm__push(stream, &item);
    for (int i = 0; i < 3; i++) {
      struct __attribute__((packed)) { int total; double half; } *out = __hpvm__pop(stream);
      printf("%d %.1f\n", out->total, out->half);
      free(out);
    }
    __hpvm__wait(stream);
  }
  __hpvm__cleanup();
}
