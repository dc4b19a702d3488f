// Tiles reserve room and gather totals through atomics, between the two halves of barriers.
// only: cuda
// needs: cccl
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda/atomic>
#include "expect.h"
namespace cg = cooperative_groups;

constexpr int BLOCKS = 3, THREADS = 64, ITEMS = BLOCKS * THREADS;
struct State {
  int used, sum, largest, last, runningMax[ITEMS], owners[3 * ITEMS], tileSums[ITEMS / 16], mirrored[ITEMS], total;
};
typedef cuda::atomic_ref<int, cuda::thread_scope_device> Shared;

__global__ void gather(State *s) {
  auto block = cg::this_thread_block();
  auto tile = cg::tiled_partition<16>(block);
  auto grid = cg::this_grid();
  int id = grid.thread_rank();

  __shared__ int ids[THREADS];
  ids[threadIdx.x] = id;
  auto filled = block.barrier_arrive();
  int wanted = id % 4;
  block.barrier_wait(std::move(filled));
  s->mirrored[id] = ids[THREADS - 1 - threadIdx.x];

  Shared used(s->used), sum(s->sum), largest(s->largest), last(s->last);
  int first = cg::exclusive_scan_update(tile, used, wanted);
  for (int i = 0; i < wanted; i++) s->owners[first + i] = id;
  s->runningMax[id] = cg::inclusive_scan_update(tile, largest, id, cg::greater<int>());
  cg::reduce_update_async(tile, sum, id, cg::plus<int>());
  cg::reduce_store_async(tile, &s->tileSums[id / 16], id, cg::plus<int>());
  if (id < 16) cg::reduce_store_async(tile, last, id, cg::greater<int>());

  auto stored = grid.barrier_arrive();
  int total = 0;
  grid.barrier_wait(std::move(stored));
  if (id != 0) return;
  for (int tileSum : s->tileSums) total += tileSum;
  s->total = total;
}

int main() {
  State *state = onDevice<State>(1);
  void *arguments[] = {&state};
  CHECK(cudaLaunchCooperativeKernel((void *)gather, BLOCKS, THREADS, arguments));
  State s = fetch(state);
  EXPECT(s.used == ITEMS / 4 * 6 && s.largest == ITEMS - 1 && s.last == 15);
  EXPECT(s.sum == ITEMS * (ITEMS - 1) / 2 && s.total == s.sum);
  int owned[ITEMS] = {};
  for (int i = 0; i < s.used; i++) owned[s.owners[i]]++;
  for (int id = 0; id < ITEMS; id++) {
    EXPECT(owned[id] == id % 4);
    EXPECT(s.mirrored[id] == (id ^ (THREADS - 1)));
    EXPECT(s.runningMax[id] == id || (s.runningMax[id] > id && s.runningMax[id] % 16 == 15));
  }
}
