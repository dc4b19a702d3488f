// A whole program, with the includes and host code that such programs have.
#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <iostream>
#include <memory>
#include <vector>

#include <cooperative_groups.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>
using namespace std;
namespace cg = cooperative_groups;

__constant__ float weights[4];

__noinline__ __host__ __device__ float mixed(float x)
{
    return std::sqrt(x) + sqrt(2) + pow(x, 2) + pow(x, 2.0) + std::abs(x) + abs(3) + std::min(x, 1.0f) + min(1, 2u) +
           isnan(x) + std::isinf(x) + fmax(x, 0.0) + rsqrtf(x) + numeric_limits<float>::max();
}

template <int N> __global__ void __launch_bounds__(64) scale(float *data, half *halves)
{
    auto tile = cg::tiled_partition<N>(cg::this_thread_block());
    dim3 size = blockDim;
    int *scratch = new int[size.x];
    assert(scratch != nullptr);
    atomicAdd(data, cg::reduce(tile, mixed(weights[threadIdx.x % 4]), cg::plus<float>()));
    halves[threadIdx.x] = __hfma(halves[0], __shfl_xor_sync(~0u, halves[1], 1), 1);
    printf("%f\n", data[0]);
    delete[] scratch;
}

int main()
{
    vector<float> host(64);
    float *data;
    cudaDeviceProp properties;
    cudaGetDeviceProperties(&properties, 0);
    if (cudaError_t error = cudaMalloc(&data, 256); error != cudaSuccess)
        cerr << cudaGetErrorString(error) << mixed(1) << clock() << __half2float(__float2half(1)) << endl;
    cudaMemcpy(data, host.data(), 256, cudaMemcpyHostToDevice);
    cudaMemcpyToSymbol(weights, host.data(), 16);
    dim3 blockDim(64);
    scale<4><<<1, blockDim>>>(data, nullptr);
    return cudaDeviceSynchronize();
}
