// Records of several fields, each guarded by a spin lock.
typedef struct {
  uint count, total, largest, checksum;
} Account;
kernel void ledger(global const uint *entries, global int *locks, volatile global Account *accounts, uint size) {
  uint amount = 0;
  for (int i = 0; i < 8; i++)
    amount = amount * 31 + entries[get_global_id(0) + i * get_global_size(0)];
  uint which = (amount * 2654435761u >> 8) % size;
  amount %= 1000;
  for (bool done = false; !done;) {
    if (atomic_cmpxchg(&locks[which], 0, 1) == 0) {
      mem_fence(CLK_GLOBAL_MEM_FENCE);
      accounts[which].count++;
      accounts[which].total += amount;
      accounts[which].largest = max(accounts[which].largest, amount);
      accounts[which].checksum ^= amount * amount;
      mem_fence(CLK_GLOBAL_MEM_FENCE);
      atomic_xchg(&locks[which], 0);
      done = true;
    }
  }
}
