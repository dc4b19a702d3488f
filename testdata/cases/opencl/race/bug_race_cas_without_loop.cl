// No loop retries, so 63 of 64 updates are lost.
kernel void k(global int *count) {
  int old = *count; // want: data-race
  atomic_cmpxchg(count, old, old + 1); // want: data-race
}
