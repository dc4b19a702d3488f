// The driver API has its own names for results, and rejects what is no result.
// only: cuda
#include <cstring>
#include <cuda.h>
#include "expect.h"

bool isNamed(CUresult result, const char *wanted) {
  const char *name;
  return cuGetErrorName(result, &name) == CUDA_SUCCESS && strcmp(name, wanted) == 0;
}

int main() {
  CUdevice device;
  EXPECT(isNamed(cuInit(0), "CUDA_SUCCESS"));
  EXPECT(isNamed(cuDeviceGet(&device, 99), "CUDA_ERROR_INVALID_DEVICE"));
  EXPECT(isNamed(cuDeviceGet(nullptr, 0), "CUDA_ERROR_INVALID_VALUE"));
  EXPECT(isNamed(cuDeviceGetAttribute(nullptr, CU_DEVICE_ATTRIBUTE_GENERIC_COMPRESSION_SUPPORTED, 0), "CUDA_ERROR_INVALID_VALUE"));
  EXPECT(isNamed(CUDA_ERROR_OUT_OF_MEMORY, "CUDA_ERROR_OUT_OF_MEMORY"));
  EXPECT(isNamed((CUresult)cudaErrorMisalignedAddress, "CUDA_ERROR_MISALIGNED_ADDRESS"));

  // The driver's errors are not the runtime's last one, and do not displace it.
  CHECK(cudaGetLastError());
  GIVES(cudaErrorInvalidValue, cudaGetDeviceCount(nullptr));
  EXPECT(cuDeviceGet(&device, 99) == CUDA_ERROR_INVALID_DEVICE);
  GIVES(cudaErrorInvalidValue, cudaGetLastError());

  const char *text;
  EXPECT(cuGetErrorString(CUDA_ERROR_OUT_OF_MEMORY, &text) == CUDA_SUCCESS && strcmp(text, "out of memory") == 0);
  CUresult runtimeOnly = (CUresult)cudaErrorInvalidPitchValue;
  EXPECT(cuGetErrorString(runtimeOnly, &text) == CUDA_ERROR_INVALID_VALUE && text == nullptr);
  text = "";
  EXPECT(cuGetErrorName(runtimeOnly, &text) == CUDA_ERROR_INVALID_VALUE && text == nullptr);

  cudaStream_t stream = newStream();
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  EXPECT(isNamed(cuCtxSynchronize(), "CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED"));
  cudaGraph_t graph;
  GIVES(cudaErrorStreamCaptureInvalidated, cudaStreamEndCapture(stream, &graph));
  CHECK(cudaStreamDestroy(stream));
}
