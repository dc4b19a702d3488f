// A block barrier stands where the wait should be, so the second table may still be arriving when it is read.
// options: -arch=sm_80
// only: cuda
// needs: cccl
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cstdio>
#include <cuda/barrier>
namespace cg = cooperative_groups;
constexpr int SIZE = 300, N = 512;

__global__ void lookup(const int *first, const unsigned *second, int *out) {
    __shared__ int coarse[SIZE];
    __shared__ unsigned fine[SIZE];
    __shared__ cuda::barrier<cuda::thread_scope_block> ready;
    auto block = cg::this_thread_block();
    if (block.thread_rank() == 0) init(&ready, block.size());
    block.sync();
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    cuda::memcpy_async(block, coarse, first, sizeof coarse, ready);
    int key = i * 77 % SIZE;
    ready.arrive_and_wait();
    cg::memcpy_async(block, fine, second, sizeof fine);  // want: data-race
    int link = coarse[key];
    block.sync();
    out[i] = link * 1000 + fine[link];  // want: data-race
}

int main() {
    int first[SIZE], out[N], *d1, *dout;
    unsigned second[SIZE], *d2;
    for (int i = 0; i < SIZE; i++) first[i] = (i * 13 + 5) % SIZE, second[i] = i * i % 997;
    cudaMalloc(&d1, sizeof first); cudaMalloc(&d2, sizeof second); cudaMalloc(&dout, sizeof out);
    cudaMemcpy(d1, first, sizeof first, cudaMemcpyHostToDevice);
    cudaMemcpy(d2, second, sizeof second, cudaMemcpyHostToDevice);
    lookup<<<N / 128, 128>>>(d1, d2, dout);
    if (cudaMemcpy(out, dout, sizeof out, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
    unsigned sum = 0;
    for (int v : out) sum = sum * 31 + v;
    printf("checksum %u\nfirst %d\n", sum, out[0]);
}
