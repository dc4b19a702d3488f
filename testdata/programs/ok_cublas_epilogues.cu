// Checks cuBLASLt's epilogues and orders against the host's arithmetic, in a stream and in a graph.
// options: -lcublas -lcublasLt
// only: cuda
#include <cublasLt.h>

#include "expect.h"

constexpr int M = 8, N = 4, K = 3;
float *a, *b, *d, *bias, *aux;

double gelu(double x) { return x * (1 + tanh(sqrt(2 / M_PI) * (x + 0.044715 * x * x * x))) / 2; }
double slope(double x) { return (gelu(x + 1e-5) - gelu(x - 1e-5)) / 2e-5; }
bool near(double x, double y) { return fabs(x - y) < 1e-5; }

float *filled(int count, int seed) {
  float *p = pinned<float>(count);
  for (int i = 0; i < count; i++) p[i] = (i * seed % 11 - 5) / 4.0f;
  return p;
}

double product(int row, int column, bool byRows) {
  double sum = 0;
  for (int k = 0; k < K; k++) sum += byRows ? a[row * K + k] * b[k * N + column] : a[row + k * M] * b[k + column * K];
  return sum;
}

void multiply(cublasLtEpilogue_t epilogue, cublasLtOrder_t order) {
  cublasLtHandle_t lt;
  cublasLtMatmulDesc_t how;
  const int64_t leading = M;
  const float one = 1, zero = 0;
  EXPECT(!cublasLtCreate(&lt));
  EXPECT(!cublasLtMatmulDescCreate(&how, CUBLAS_COMPUTE_32F, CUDA_R_32F));
  EXPECT(!cublasLtMatmulDescSetAttribute(how, CUBLASLT_MATMUL_DESC_EPILOGUE, &epilogue, sizeof epilogue));
  EXPECT(!cublasLtMatmulDescSetAttribute(how, CUBLASLT_MATMUL_DESC_BIAS_POINTER, &bias, sizeof bias));
  EXPECT(!cublasLtMatmulDescSetAttribute(how, CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, &aux, sizeof aux));
  EXPECT(!cublasLtMatmulDescSetAttribute(how, CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, &leading, sizeof leading));
  EXPECT(cublasLtMatmulDescSetAttribute(how, CUBLASLT_MATMUL_DESC_EPILOGUE, &leading, 8) == CUBLAS_STATUS_INVALID_VALUE);
  cublasLtEpilogue_t kept;
  EXPECT(!cublasLtMatmulDescGetAttribute(how, CUBLASLT_MATMUL_DESC_EPILOGUE, &kept, sizeof kept, nullptr) && kept == epilogue);
  auto layout = [=](int rows, int columns) {
    cublasLtMatrixLayout_t made;
    EXPECT(!cublasLtMatrixLayoutCreate(&made, CUDA_R_32F, rows, columns, order == CUBLASLT_ORDER_ROW ? columns : rows));
    EXPECT(!cublasLtMatrixLayoutSetAttribute(made, CUBLASLT_MATRIX_LAYOUT_ORDER, &order, sizeof order));
    return made;
  };
  cudaStream_t stream = newStream();
  cudaGraph_t graph;
  cudaGraphExec_t ready;
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  EXPECT(!cublasLtMatmul(lt, how, &one, a, layout(M, K), b, layout(K, N), &zero, nullptr, layout(M, N), d, layout(M, N), nullptr, nullptr, 0, stream));
  CHECK(cudaStreamEndCapture(stream, &graph));
  CHECK(cudaGraphInstantiate(&ready, graph, 0));
  CHECK(cudaGraphLaunch(ready, stream));
  CHECK(cudaStreamSynchronize(stream));
}

template <class Finish> void check(cublasLtEpilogue_t epilogue, Finish finish) {
  multiply(epilogue, CUBLASLT_ORDER_COL);
  for (int i = 0; i < M * N; i++) EXPECT(near(d[i], finish(product(i % M, i / M, false), i)));
}

void multiplyWithOwnDescriptors() {
  cublasLtHandle_t lt;
  cublasLtMatmulDescOpaque_t how;
  cublasLtMatrixLayoutOpaque_t left, right, result;
  cublasLtMatmulPreferenceOpaque_t preference;
  EXPECT(!cublasLtCreate(&lt));
  EXPECT(!cublasLtMatmulDescInit(&how, CUBLAS_COMPUTE_32F, CUDA_R_32F));
  EXPECT(!cublasLtMatrixLayoutInit(&left, CUDA_R_32F, M, K, M));
  EXPECT(!cublasLtMatrixLayoutInit(&right, CUDA_R_32F, K, N, K));
  EXPECT(!cublasLtMatrixLayoutInit(&result, CUDA_R_32F, M, N, M));
  EXPECT(!cublasLtMatmulPreferenceInit(&preference));
  cublasLtMatmulHeuristicResult_t best;
  int found = 0;
  EXPECT(!cublasLtMatmulAlgoGetHeuristic(lt, &how, &left, &right, &result, &result, &preference, 1, &best, &found) && found == 1);
  const float one = 1, zero = 0;
  EXPECT(!cublasLtMatmul(lt, &how, &one, a, &left, b, &right, &zero, d, &result, d, &result, &best.algo, nullptr, 0, 0));
  CHECK(cudaDeviceSynchronize());
}

int main() {
  a = filled(M * K, 3);
  b = filled(K * N, 5);
  d = filled(M * N, 0);
  bias = filled(M, 7);
  aux = filled(M * N, 2);
  multiply(CUBLASLT_EPILOGUE_DEFAULT, CUBLASLT_ORDER_ROW);
  for (int i = 0; i < M * N; i++) EXPECT(near(d[i], product(i / N, i % N, true)));
  multiplyWithOwnDescriptors();
  for (int i = 0; i < M * N; i++) EXPECT(near(d[i], product(i % M, i / M, false)));
  check(CUBLASLT_EPILOGUE_RELU_BIAS, [](double x, int i) { return fmax(x + bias[i % M], 0); });
  check(CUBLASLT_EPILOGUE_GELU, [](double x, int) { return gelu(x); });
  check(CUBLASLT_EPILOGUE_DGELU_BGRAD, [](double x, int i) { return x * slope(aux[i]); });
  for (int row = 0; row < M; row++) EXPECT(near(bias[row], d[row] + d[row + M] + d[row + 2 * M] + d[row + 3 * M]));
}
