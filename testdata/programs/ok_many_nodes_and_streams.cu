// A wide graph that is queried and edited a node at a time, and many streams that are waited for one by one.
// only: cuda
#include <vector>

#include "expect.h"

#ifndef COUNT
#define COUNT 5000
#endif

static size_t countDependents(cudaGraphNode_t node) {
  size_t count;
  CHECK(cudaGraphNodeGetDependentNodes(node, nullptr, &count));
  return count;
}

static void editsWideGraph() {
  int *v = onDevice<int>(COUNT);
  cudaGraph_t graph, clone;
  cudaGraphNode_t fork, join, found;
  std::vector<cudaGraphNode_t> fills(COUNT);
  CHECK(cudaGraphCreate(&graph, 0));
  CHECK(cudaGraphAddEmptyNode(&fork, graph, nullptr, 0));
  CHECK(cudaGraphAddEmptyNode(&join, graph, nullptr, 0));
  for (int i = 0; i < COUNT; i++) {
    cudaMemsetParams params = {v + i, 0, 7, sizeof(int), 1, 1};
    CHECK(cudaGraphAddMemsetNode(&fills[i], graph, &fork, 1, &params));
    CHECK(cudaGraphAddDependencies(graph, &fills[i], &join, 1));
  }
  GIVES(cudaErrorInvalidValue, cudaGraphAddDependencies(graph, &fills[1], &join, 1));
  CHECK(cudaGraphClone(&clone, graph));
  for (int i = 0; i < COUNT; i++) {
    size_t count = 1;
    CHECK(cudaGraphNodeGetDependentNodes(fills[i], &found, &count));
    EXPECT(found == join && count == 1);
    CHECK(cudaGraphNodeFindInClone(&found, fills[i], clone));
    if (i % 2 == 0) CHECK(cudaGraphDestroyNode(found));
    if (i % 2 == 0) CHECK(cudaGraphRemoveDependencies(graph, &fork, &fills[i], 1));
  }
  GIVES(cudaErrorInvalidValue, cudaGraphNodeFindInClone(&found, fills[0], clone));
  CHECK(cudaGraphNodeFindInClone(&found, fork, clone));
  size_t nodes, roots, edges;
  CHECK(cudaGraphGetNodes(clone, nullptr, &nodes));
  CHECK(cudaGraphGetEdges(clone, nullptr, nullptr, &edges));
  CHECK(cudaGraphGetRootNodes(graph, nullptr, &roots));
  EXPECT(nodes == COUNT / 2 + 2 && edges == COUNT && roots == COUNT / 2 + 1);
  EXPECT(countDependents(found) == COUNT / 2 && countDependents(fork) == COUNT / 2);

  cudaGraphExec_t exec;
  CHECK(cudaGraphInstantiate(&exec, clone));
  CHECK(cudaGraphLaunch(exec, 0));
  EXPECT(fetch(v + COUNT - 2) == 0 && fetch(v + COUNT - 1) == 7);
}

static void waitsForEachStream() {
  int *v = onDevice<int>(COUNT), *host = pinned<int>(COUNT);
  std::vector<cudaStream_t> streams(COUNT);
  for (int i = 0; i < COUNT; i++) {
    streams[i] = newStream();
    CHECK(cudaMemsetAsync(v + i, 1, sizeof(int), streams[i]));
    CHECK(cudaMemcpyAsync(host + i, v + i, sizeof(int), cudaMemcpyDeviceToHost, streams[i]));
  }
  for (cudaStream_t stream : streams) CHECK(cudaStreamSynchronize(stream));
  for (int i = 0; i < COUNT; i++) EXPECT(host[i] == 0x01010101);
}

int main() {
  editsWideGraph();
  waitsForEachStream();
}
