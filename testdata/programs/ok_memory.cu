// Every kind of allocation, and the copies and fills between them.
#include "expect.h"
#include <vector>

static cudaMemoryType typeOf(const void *p) {
  cudaPointerAttributes a;
  CHECK(cudaPointerGetAttributes(&a, p));
  return a.type;
}

static void kinds() {
  int *device = onDevice<int>(64), *host = pinned<int>(64), *managed, *alias;
  std::vector<int> own(5000, 3);
  CHECK(cudaMallocManaged(&managed, 64 * sizeof(int)));
  EXPECT(typeOf(device + 1) == cudaMemoryTypeDevice && typeOf(host) == cudaMemoryTypeHost);
  EXPECT(typeOf(managed) == cudaMemoryTypeManaged && typeOf(own.data()) == cudaMemoryTypeUnregistered);
  CHECK(cudaHostRegister(own.data(), own.size() * sizeof(int), cudaHostRegisterMapped));
  GIVES(cudaErrorHostMemoryAlreadyRegistered, cudaHostRegister(&own[9], 4, 0));
  CHECK(cudaHostGetDevicePointer(&alias, own.data(), 0));
  add<<<50, 100>>>(alias, 2);
  CHECK(cudaMemcpyAsync(managed, &own[2000], 64 * sizeof(int), cudaMemcpyDefault));
  CHECK(cudaMemPrefetchAsync(managed, 64 * sizeof(int), 0));
  add<<<1, 64>>>(managed, 10);
  CHECK(cudaMemcpyPeer(device, 0, managed, 0, 64 * sizeof(int)));
  CHECK(cudaMemcpy(host, device, 64 * sizeof(int), cudaMemcpyDeviceToHost));
  EXPECT(own[4999] == 5 && managed[63] == 15 && host[0] == 15);
  CHECK(cudaHostUnregister(own.data()));
  CHECK(cudaMemcpy(own.data(), device, sizeof(int), cudaMemcpyDeviceToHost));

  int readMostly, place;
  CHECK(cudaMemAdvise(managed, 128, cudaMemAdviseSetReadMostly, 0));
  CHECK(cudaMemRangeGetAttribute(&readMostly, 4, cudaMemRangeAttributeReadMostly, managed, 64));
  CHECK(cudaMemRangeGetAttribute(&place, 4, cudaMemRangeAttributeLastPrefetchLocation, managed, 256));
  EXPECT(own[0] == 15 && readMostly == 1 && place == 0);
  GIVES(cudaErrorInvalidValue, cudaFreeHost(device));
  CHECK(cudaFree(managed));
  CHECK(cudaFreeHost(host));
}

static void pageable() {
  cudaStream_t stream = newStream();
  int *device = onDevice<int>(1), value = 1;
  CHECK(cudaMemcpyAsync(device, &value, sizeof value, cudaMemcpyHostToDevice, stream));
  value = 2;
  CHECK(cudaMemcpyAsync(&value, device, sizeof value, cudaMemcpyDeviceToHost, stream));
  EXPECT(value == 1);
}

static void arrays() {
  float2 in[4][6][8], out[2][3][4], row[8];
  for (int i = 0; i < 4 * 6 * 8; i++) in[i / 48][i / 8 % 6][i % 8] = make_float2(i, -i);
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float2>();
  cudaArray_t volume, flat;
  CHECK(cudaMalloc3DArray(&volume, &format, make_cudaExtent(8, 6, 4)));
  cudaMemcpy3DParms up = {}, down = {};
  up.srcPtr = make_cudaPitchedPtr(in, sizeof in[0][0], 8, 6);
  up.dstArray = down.srcArray = volume;
  up.extent = make_cudaExtent(8, 6, 4);
  up.kind = down.kind = cudaMemcpyDefault;
  down.srcPos = make_cudaPos(4, 3, 2);
  down.dstPtr = make_cudaPitchedPtr(out, sizeof out[0][0], 4, 3);
  down.extent = make_cudaExtent(4, 3, 2);
  CHECK(cudaMemcpy3D(&up));
  CHECK(cudaMemcpy3D(&down));
  EXPECT(out[1][2][3].y == in[3][5][7].y);

  CHECK(cudaMallocArray(&flat, &format, 8, 6));
  CHECK(cudaMemcpy2DToArray(flat, 0, 0, in[1], sizeof row, sizeof row, 6, cudaMemcpyHostToDevice));
  CHECK(cudaMemcpyFromArray(row, flat, 2 * sizeof(float2), 1, sizeof row, cudaMemcpyDeviceToHost));
  EXPECT(row[7].x == in[1][2][1].x);
  cudaMipmappedArray_t mipmap;
  cudaArray_t level;
  cudaExtent size;
  CHECK(cudaMallocMipmappedArray(&mipmap, &format, make_cudaExtent(16, 2, 0), 9));
  CHECK(cudaGetMipmappedArrayLevel(&level, mipmap, 3));
  CHECK(cudaArrayGetInfo(nullptr, &size, nullptr, level));
  EXPECT(size.width == 2 && size.height == 1 && size.depth == 0);
  CHECK(cudaFreeMipmappedArray(mipmap));
  for (cudaArray_t array : {volume, flat}) CHECK(cudaFreeArray(array));
}

static void pools() {
  cudaStream_t first = newStream(), second = newStream();
  cudaMemPoolProps properties = {};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location.type = cudaMemLocationTypeDevice;
  cudaMemPool_t pool;
  cudaEvent_t ready;
  int *v, result;
  CHECK(cudaMemPoolCreate(&pool, &properties));
  CHECK(cudaEventCreate(&ready));
  CHECK(cudaMallocFromPoolAsync(&v, 400, pool, first));
  CHECK(cudaMemsetAsync(v, 0, 400, first));
  CHECK(cudaEventRecord(ready, first));
  CHECK(cudaStreamWaitEvent(second, ready));
  add<<<1, 100, 0, second>>>(v, 4);
  CHECK(cudaMemcpyAsync(&result, v + 99, sizeof result, cudaMemcpyDeviceToHost, second));
  CHECK(cudaFreeAsync(v, second));
  CHECK(cudaStreamSynchronize(second));
  unsigned long long used, high;
  CHECK(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &used));
  CHECK(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemHigh, &high));
  EXPECT(result == 4 && used == 0 && high == 400);
  CHECK(cudaMemPoolDestroy(pool));
}

int main() {
  kinds();
  pageable();
  arrays();
  pools();
}
