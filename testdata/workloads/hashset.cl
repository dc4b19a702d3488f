// Open addressing with compare-and-swap; new keys reserve a place in a list. Only counts are dumped,
// since the places depend on the schedule.
kernel void hashset(global const uint *words, global uint *table, global uint *unique, global uint *counts, uint mask) {
  uint key = words[get_global_id(0)];
  key = (key * key >> 7) % 400009 + 1;
  for (uint slot = key * 2654435761u >> 9 & mask;; slot = (slot + 1) & mask) {
    uint seen = atomic_cmpxchg(&table[slot], 0, key);
    if (seen == 0) {
      unique[atomic_inc(&counts[0])] = key;
      atomic_add(&counts[1 + key % 63], 1);
    }
    if (seen == 0 || seen == key)
      break;
  }
}
