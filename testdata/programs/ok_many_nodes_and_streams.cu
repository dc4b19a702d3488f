// Large graphs that are queried and edited a node at a time, many registered ranges, and many streams
// that are waited for one by one.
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

// Each node of a chain is a root once those before it are gone.
static void takesChainApart() {
  cudaGraph_t graph;
  std::vector<cudaGraphNode_t> chain(COUNT);
  CHECK(cudaGraphCreate(&graph, 0));
  CHECK(cudaGraphAddEmptyNode(&chain[0], graph, nullptr, 0));
  for (int i = 1; i < COUNT; i++) CHECK(cudaGraphAddEmptyNode(&chain[i], graph, &chain[i - 1], 1));
  for (cudaGraphNode_t node : chain) {
    cudaGraphNode_t roots[2];
    size_t count = 2;
    CHECK(cudaGraphGetRootNodes(graph, roots, &count));
    EXPECT(count == 1 && roots[0] == node);
    CHECK(cudaGraphDestroyNode(node));
  }
}

static void registersEachRow() {
  const int width = 64;
  std::vector<char> rows(COUNT * width);
  for (int i = 0; i < COUNT; i++) CHECK(cudaHostRegister(&rows[i * width], width, 0));
  for (int i = 0; i < COUNT; i += 2) CHECK(cudaHostUnregister(&rows[i * width]));
  GIVES(cudaErrorHostMemoryAlreadyRegistered, cudaHostRegister(&rows[0], width + 1, 0));
  GIVES(cudaErrorHostMemoryAlreadyRegistered, cudaHostRegister(&rows[2 * width - 1], 2, 0));
  CHECK(cudaHostRegister(&rows[2 * width], width, 0));
  CHECK(cudaHostUnregister(&rows[2 * width]));
  for (int i = 1; i < COUNT; i += 2) CHECK(cudaHostUnregister(&rows[i * width]));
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
  takesChainApart();
  registersEachRow();
  waitsForEachStream();
}
