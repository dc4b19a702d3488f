// Graphs that are captured across streams, built by hand, nested, changed, and that allocate.
#include "expect.h"

static cudaGraphExec_t instantiate(cudaGraph_t graph) {
  cudaGraphExec_t exec;
  CHECK(cudaGraphInstantiate(&exec, graph, nullptr, nullptr, 0));
  return exec;
}

static void run(cudaGraphExec_t exec) {
  CHECK(cudaGraphLaunch(exec, 0));
  CHECK(cudaDeviceSynchronize());
}

static cudaGraph_t captureFork(int *v, int amount) {
  cudaStream_t first = newStream(), second = newStream();
  cudaEvent_t event;
  cudaGraph_t graph;
  CHECK(cudaEventCreate(&event));
  CHECK(cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal));
  add<<<1, 64, 0, first>>>(v, 1);
  CHECK(cudaEventRecord(event, first));
  CHECK(cudaStreamWaitEvent(second, event));
  add<<<1, 32, 0, first>>>(v, amount);
  add<<<1, 32, 0, second>>>(v + 32, -amount);
  CHECK(cudaEventRecord(event, second));
  CHECK(cudaStreamWaitEvent(first, event));
  add<<<1, 64, 0, first>>>(v, 1);
  CHECK(cudaStreamEndCapture(first, &graph));
  return graph;
}

static void forksAndUpdates() {
  int *v = onDevice<int>(64);
  cudaGraph_t graph = captureFork(v, 10), other;
  size_t edges, count = 4;
  cudaGraphNode_t nodes[4];
  CHECK(cudaGraphGetEdges(graph, nullptr, nullptr, &edges));
  CHECK(cudaGraphGetNodes(graph, nodes, &count));
  EXPECT(edges == 4 && count == 4);
  cudaGraphExec_t exec = instantiate(graph);
  for (int i = 0; i < 1500; i++) CHECK(cudaGraphLaunch(exec, 0));
  EXPECT(fetch(v) == 1500 * 12 && fetch(v + 63) == 1500 * -8);

  CHECK(cudaMemset(v, 0, 64 * sizeof(int)));
  cudaGraphExecUpdateResultInfo result;
  CHECK(cudaGraphExecUpdate(exec, captureFork(v, 100), &result));
  CHECK(cudaGraphNodeSetEnabled(exec, nodes[0], 0));
  cudaKernelNodeParams params;
  CHECK(cudaGraphKernelNodeGetParams(nodes[3], &params));
  EXPECT(*(int **)params.kernelParams[0] == v && params.blockDim.x == 64);
  *(int *)params.kernelParams[1] = 5;
  CHECK(cudaGraphExecKernelNodeSetParams(exec, nodes[3], &params));
  run(exec);
  EXPECT(fetch(v) == 105);
  CHECK(cudaGraphClone(&other, graph));
  CHECK(cudaGraphNodeFindInClone(&nodes[0], nodes[0], other));
  CHECK(cudaGraphDestroyNode(nodes[0]));
  GIVES(cudaErrorGraphExecUpdateFailure, cudaGraphExecUpdate(exec, other, &result));
  EXPECT(result.result == cudaGraphExecUpdateErrorTopologyChanged);
}

static void capturesLaunchWithDisabledNode() {
  int *v = onDevice<int>(64);
  cudaGraph_t inner = captureFork(v, 10), outer;
  cudaGraphNode_t first;
  size_t count = 1;
  CHECK(cudaGraphGetNodes(inner, &first, &count));
  cudaGraphExec_t exec = instantiate(inner);
  CHECK(cudaGraphNodeSetEnabled(exec, first, 0));
  cudaStream_t stream = newStream();
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  CHECK(cudaGraphLaunch(exec, stream));
  CHECK(cudaStreamEndCapture(stream, &outer));
  run(instantiate(outer));
  EXPECT(fetch(v) == 11);
}

static void nests() {
  static int seen, destroyed;
  int *v = onDevice<int>(64), *host = pinned<int>(1);
  cudaGraph_t graph;
  cudaGraphNode_t child, copy, call, record;
  cudaEvent_t done;
  cudaUserObject_t object;
  CHECK(cudaEventCreate(&done));
  CHECK(cudaGraphCreate(&graph, 0));
  CHECK(cudaGraphAddMemcpyNode1D(&copy, graph, nullptr, 0, host, v, sizeof(int), cudaMemcpyDeviceToHost));
  CHECK(cudaGraphAddChildGraphNode(&child, graph, nullptr, 0, captureFork(v, 1)));
  CHECK(cudaGraphAddDependencies(graph, &child, &copy, 1));
  cudaGraphNodeParams params = {cudaGraphNodeTypeHost};
  params.host = {[](void *p) { seen = *(int *)p; }, host};
  CHECK(cudaGraphAddNode(&call, graph, &copy, 1, &params));
  CHECK(cudaGraphAddEventRecordNode(&record, graph, &call, 1, done));
  CHECK(cudaUserObjectCreate(&object, &destroyed, [](void *p) { *(int *)p = 1; }, 1, cudaUserObjectNoDestructorSync));
  CHECK(cudaGraphRetainUserObject(graph, object, 1, cudaGraphUserObjectMove));
  cudaGraphExec_t exec = instantiate(graph), cyclic;
  CHECK(cudaGraphAddDependencies(graph, &record, &child, 1));
  GIVES(cudaErrorInvalidValue, cudaGraphInstantiate(&cyclic, graph));
  CHECK(cudaGraphDestroy(graph));
  CHECK(cudaGraphLaunch(exec, newStream()));
  CHECK(cudaEventSynchronize(done));
  EXPECT(seen == 3 && *host == 3 && !destroyed);
  CHECK(cudaGraphExecDestroy(exec));
  CHECK(cudaDeviceSynchronize());
  EXPECT(destroyed);
}

static void allocates() {
  cudaStream_t stream = newStream();
  cudaGraph_t graph;
  int *scratch, *kept;
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal));
  CHECK(cudaMallocAsync(&scratch, 128, stream));
  CHECK(cudaMallocAsync(&kept, 128, stream));
  CHECK(cudaMemsetAsync(scratch, 0, 128, stream));
  add<<<1, 32, 0, stream>>>(scratch, 6);
  CHECK(cudaMemcpyAsync(kept, scratch, 128, cudaMemcpyDeviceToDevice, stream));
  CHECK(cudaFreeAsync(scratch, stream));
  CHECK(cudaStreamEndCapture(stream, &graph));
  cudaGraphExec_t exec = instantiate(graph);
  run(exec);
  GIVES(cudaErrorInvalidValue, cudaGraphLaunch(exec, 0));
  CHECK(cudaFree(kept));
  run(exec);
  CHECK(cudaGraphExecDestroy(exec));
  CHECK(cudaGraphDestroy(graph));
  size_t used;
  CHECK(cudaDeviceGetGraphMemAttribute(0, cudaGraphMemAttrUsedMemCurrent, &used));
  EXPECT(fetch(kept + 31) == 6 && used == 128);
  CHECK(cudaFreeAsync(kept, 0));
}

__global__ void countDown(int *v, cudaGraphConditionalHandle again) {
  v[1] += v[0];
  cudaGraphSetConditional(again, --v[0] > 0);
}

static void loops() {
  int *v = onDevice<int>(2);
  cudaGraph_t graph;
  cudaGraphNode_t loop, branch;
  cudaGraphConditionalHandle again;
  cudaStream_t stream = newStream();
  CHECK(cudaGraphCreate(&graph, 0));
  CHECK(cudaGraphConditionalHandleCreate(&again, graph, 1, cudaGraphCondAssignDefault));
  cudaGraphNodeParams params = {cudaGraphNodeTypeConditional};
  params.conditional = {again, cudaGraphCondTypeWhile, 1};
  CHECK(cudaGraphAddNode(&loop, graph, nullptr, nullptr, 0, &params));
  CHECK(cudaStreamBeginCaptureToGraph(stream, params.conditional.phGraph_out[0], nullptr, nullptr, 0, cudaStreamCaptureModeRelaxed));
  countDown<<<1, 1, 0, stream>>>(v, again);
  CHECK(cudaStreamEndCapture(stream, nullptr));
  params.conditional = {again, cudaGraphCondTypeIf, 2};
  CHECK(cudaGraphAddNode(&branch, graph, &loop, nullptr, 1, &params));
  CHECK(cudaStreamBeginCaptureToGraph(stream, params.conditional.phGraph_out[1], nullptr, nullptr, 0, cudaStreamCaptureModeRelaxed));
  add<<<1, 1, 0, stream>>>(v + 1, 1000);
  CHECK(cudaStreamEndCapture(stream, nullptr));
  cudaGraphExec_t exec = instantiate(graph);
  for (int round = 1; round <= 2; round++) {
    add<<<1, 1>>>(v, 10);
    run(exec);
    EXPECT(fetch(v + 1) == round * 1055);
  }
}

static void refusesToCapture() {
  cudaStream_t stream = newStream(), other = newStream();
  cudaGraph_t graph;
  cudaEvent_t event;
  int *v = onDevice<int>(1);
  CHECK(cudaEventCreate(&event));
  GIVES(cudaErrorStreamCaptureUnsupported, cudaStreamBeginCapture(cudaStreamLegacy, cudaStreamCaptureModeGlobal));
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  GIVES(cudaErrorStreamCaptureUnsupported, cudaStreamSynchronize(stream));
  GIVES(cudaErrorStreamCaptureInvalidated, cudaMemsetAsync(v, 0, 4, stream));
  GIVES(cudaErrorStreamCaptureInvalidated, cudaStreamEndCapture(stream, &graph));
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  CHECK(cudaEventRecord(event, stream));
  CHECK(cudaStreamWaitEvent(other, event));
  CHECK(cudaMemsetAsync(v, 0, 4, other));
  GIVES(cudaErrorStreamCaptureUnjoined, cudaStreamEndCapture(stream, &graph));
  CHECK(cudaStreamSynchronize(other));
}

int main() {
  forksAndUpdates();
  capturesLaunchWithDisabledNode();
  nests();
  allocates();
  loops();
  refusesToCapture();
}
