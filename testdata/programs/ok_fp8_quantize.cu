// Rounds values from tiny to huge to both 8-bit float formats, singly and four at a time, and widens them again.
// options: -arch=sm_89
// only: cuda
#include <cmath>
#include <cstdio>
#include <cstring>
#include <cuda_fp8.h>
constexpr int N = 1024;

__global__ void quantize(const float4 *in, __nv_fp8x4_e4m3 *packed, __nv_fp8_e5m2 *wide_range, float *back) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float4 v = in[i];
    __nv_fp8x4_e4m3 four(v);
    packed[i] = four;
    wide_range[i] = __nv_fp8_e5m2(v.x * 64);
    float4 w = static_cast<float4>(four);
    back[i * 4] = static_cast<float>(wide_range[i]);
    back[i * 4 + 1] = w.y;
    back[i * 4 + 2] = __half2float(static_cast<__half>(__nv_fp8_e4m3(__float2half(w.z))));
    back[i * 4 + 3] = w.w;
}

unsigned digest(const void *device, size_t size) {
    static unsigned char bytes[N * 4];
    if (cudaMemcpy(bytes, device, size, cudaMemcpyDeviceToHost) != cudaSuccess) return 0;
    unsigned sum = 0;
    for (size_t i = 0; i < size; i++) sum = sum * 31 + bytes[i];
    return sum;
}

int main() {
    float in[N], *back;
    for (int i = 0; i < N; i++) in[i] = ldexpf(i * 7 % 67 - 33, i % 23 - 15);
    float4 *din;
    __nv_fp8x4_e4m3 *packed;
    __nv_fp8_e5m2 *wide_range;
    cudaMalloc(&din, sizeof in); cudaMalloc(&back, sizeof in); cudaMalloc(&packed, N); cudaMalloc(&wide_range, N / 4);
    cudaMemcpy(din, in, sizeof in, cudaMemcpyHostToDevice);
    quantize<<<2, N / 8>>>(din, packed, wide_range, back);
    printf("e4m3 %u\n", digest(packed, N));
    printf("e5m2 %u\n", digest(wide_range, N / 4));
    printf("widened %u\n", digest(back, sizeof in));
}
