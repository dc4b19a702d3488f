// The merging node depends on only one of the two branches whose output it reads.
#include <cstdio>
#include <cstdlib>
#define CHECK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { printf("line %d: %s\n", __LINE__, cudaGetErrorName(e_)); exit(1); } } while (0)
template <class T> unsigned long long digest(const T *v, size_t n) {
  unsigned long long h = 0;
  for (size_t i = 0; i < n; i++) h = h * 1000003 + (long long)v[i];
  return h;
}

__global__ void branch(const int *base, int *out, int factor) {
  out[threadIdx.x] = base[threadIdx.x] + factor * threadIdx.x;
}

__global__ void merge(const int *left, const int *right, int *out) {
  out[threadIdx.x] = left[threadIdx.x] * right[127 - threadIdx.x];
}

static cudaKernelNodeParams describe(void *kernel, void **args) {
  cudaKernelNodeParams p = {};
  p.func = kernel;
  p.gridDim = dim3(1);
  p.blockDim = dim3(128);
  p.kernelParams = args;
  return p;
}

int main() {
  const size_t bytes = 128 * sizeof(int);
  int *base, *left, *right, *out, *result, two = 2, factor = 5;
  for (int **p : {&base, &left, &right, &out}) {
    CHECK(cudaMalloc(p, bytes));
    CHECK(cudaMemset(*p, 0, bytes));
  }
  CHECK(cudaMallocHost(&result, bytes));
  cudaGraph_t graph;
  cudaGraphNode_t fill, sides[2], join, copy;
  CHECK(cudaGraphCreate(&graph, 0));
  cudaMemsetParams set = {};
  set.dst = base, set.value = 1000, set.elementSize = sizeof(int), set.width = 128, set.height = 1;
  CHECK(cudaGraphAddMemsetNode(&fill, graph, nullptr, 0, &set));
  void *leftArgs[] = {&base, &left, &two}, *rightArgs[] = {&base, &right, &factor}, *joinArgs[] = {&left, &right, &out};
  auto leftParams = describe((void *)branch, leftArgs), rightParams = describe((void *)branch, rightArgs);
  auto joinParams = describe((void *)merge, joinArgs);
  CHECK(cudaGraphAddKernelNode(&sides[0], graph, &fill, 1, &leftParams));
  CHECK(cudaGraphAddKernelNode(&sides[1], graph, &fill, 1, &rightParams));  // want: unordered-commands
  CHECK(cudaGraphAddKernelNode(&join, graph, sides, 1, &joinParams));  // want: unordered-commands
  CHECK(cudaGraphAddMemcpyNode1D(&copy, graph, &join, 1, result, out, bytes, cudaMemcpyDeviceToHost));
  factor = -3;

  cudaGraphExec_t exec;
  CHECK(cudaGraphInstantiate(&exec, graph));
  for (int run = 0; run < 2; run++) {
    if (run == 1) CHECK(cudaGraphExecKernelNodeSetParams(exec, sides[1], &rightParams));
    CHECK(cudaGraphLaunch(exec, 0));
    CHECK(cudaDeviceSynchronize());
    printf("run %d: %llu, first %d\n", run, digest(result, 128), result[0]);
  }
  CHECK(cudaGraphExecDestroy(exec));
  CHECK(cudaGraphDestroy(graph));
  CHECK(cudaFreeHost(result));
  for (int *p : {base, left, right, out}) CHECK(cudaFree(p));
}
