// An element-wise update of a large buffer, in which one pair of work-items races.
kernel void k(global int *y) {
  uint g = get_global_id(0);
  y[g] += 1; // want: data-race
  if (g == get_global_size(0) - 1) y[0] = 7; // want: data-race
}
