// The plain read that gives a compare-and-swap loop its first guess is no race,
// even when the index comes from a helper that has a branch.
int bucket(int i) { if (i < 0) i = -i; return i % 4; }
kernel void add_one(global volatile float *sums) {
  int g = get_global_id(0);
  float seen;
  do seen = sums[bucket(g)];
  while (atomic_cmpxchg((global volatile int *)&sums[bucket(g)], as_int(seen), as_int(seen + 1)) != as_int(seen));
}
