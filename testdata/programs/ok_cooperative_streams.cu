// Cooperative launches that nothing orders each have the grid's barrier to themselves, and a graph's
// node stays cooperative when it gets other parameters.
// only: cuda
#include <cooperative_groups.h>

#include "expect.h"

const int threads = 32;

// Each round passes every block's count to the next block.
__global__ void rotate(int *counts, int rounds) {
  cooperative_groups::grid_group grid = cooperative_groups::this_grid();
  for (int i = 0; i < rounds; i++) {
    int before = counts[(grid.thread_rank() + threads) % grid.size()];
    grid.sync();
    counts[grid.thread_rank()] = before + 1;
    grid.sync();
  }
}

static void runsInTwoStreams() {
  int rounds = 200;
  int *few = onDevice<int>(40 * threads), *many = onDevice<int>(70 * threads);
  void *fewArgs[] = {&few, &rounds}, *manyArgs[] = {&many, &rounds};
  CHECK(cudaLaunchCooperativeKernel(rotate, 40, threads, fewArgs, 0, newStream()));
  CHECK(cudaLaunchCooperativeKernel(rotate, 70, threads, manyArgs, 0, newStream()));
  CHECK(cudaDeviceSynchronize());
  EXPECT(fetch(few) == rounds && fetch(many) == rounds);
}

static void runsAsNode() {
  int rounds = 1;
  int *counts = onDevice<int>(2 * threads);
  void *args[] = {&counts, &rounds};
  cudaKernelNodeParams params = {};
  params.func = (void *)rotate;
  params.gridDim = 2;
  params.blockDim = threads;
  params.kernelParams = args;
  cudaLaunchAttributeValue value = {};
  value.cooperative = 1;

  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaGraphExec_t exec;
  CHECK(cudaGraphCreate(&graph, 0));
  CHECK(cudaGraphAddKernelNode(&node, graph, nullptr, 0, &params));
  CHECK(cudaGraphKernelNodeSetAttribute(node, cudaLaunchAttributeCooperative, &value));
  CHECK(cudaGraphInstantiate(&exec, graph));
  CHECK(cudaGraphLaunch(exec, 0));
  rounds = 2;
  CHECK(cudaGraphExecKernelNodeSetParams(exec, node, &params));
  CHECK(cudaGraphLaunch(exec, 0));
  EXPECT(fetch(counts) == 3);
}

int main() {
  runsInTwoStreams();
  runsAsNode();
}
