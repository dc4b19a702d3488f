// previous points at the last iteration's variable, so every difference comes out 0.
kernel void k(global const int *in, global int *out) {
  int *previous = 0;
  for (int i = 0; i < 4; i++) {
    int current = in[i];
    if (previous) out[i] = current - *previous; // want: invalid-pointer
    previous = &current;
  }
}
