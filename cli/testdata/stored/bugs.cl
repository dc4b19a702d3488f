kernel void bugs(global const int *in, global int *out, global int *last) {
  int i = get_global_id(0);
  out[i] = 2 * in[i];
  *last = i;
  out[i + 4] = i;
}
