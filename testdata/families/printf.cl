// Every work-item prints several lines of integers, floats, strings and vectors.
kernel void print(global const float *in, int lines) {
  int i = get_global_id(0);
  for (int line = 0; line < lines; line++) {
    printf("item %5d, line %d: %#x is %s\n", i, line, i * line, i & 1 ? "odd" : "even");
    printf("%.3f %e %v4hld\n", in[i] / 7, in[i] * line, (int4)(i, line, -i, 1));
  }
}
