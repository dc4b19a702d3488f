// Streams tiles through shared memory twice: with the pipeline primitives, and with a block-wide cuda::pipeline.
// options: -arch=sm_80
// only: cuda
// needs: cccl
#include <cooperative_groups.h>
#include <cstdio>
#include <cuda/pipeline>
#include <cuda_pipeline.h>
constexpr int B = 96, TILES = 7, BLOCKS = 3;

__global__ void with_primitives(const int *in, int *out) {
    __shared__ int ring[3][B];
    int t = threadIdx.x, acc = 0;
    in += blockIdx.x * TILES * B;
    for (int next = 0, now = 0; now < TILES; now++) {
        for (; next < now + 3; next++) {
            if (next < TILES) __pipeline_memcpy_async(&ring[next % 3][t], in + next * B + t, sizeof(int));
            __pipeline_commit();
        }
        __pipeline_wait_prior(2);
        __syncthreads();
        acc = acc * 3 + ring[now % 3][B - 1 - t];
        __syncthreads();
    }
    out[blockIdx.x * B + t] = acc;
}

__global__ void with_pipeline(const int *in, int *out) {
    __shared__ int slot[2][B];
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    auto block = cooperative_groups::this_thread_block();
    auto pipe = cuda::make_pipeline(block, &state);
    int t = block.thread_rank(), acc = 0;
    in += blockIdx.x * TILES * B;
    for (int next = 0, now = 0; now < TILES; now++) {
        for (; next < TILES && next < now + 2; next++) {
            pipe.producer_acquire();
            cuda::memcpy_async(block, slot[next % 2], in + next * B, sizeof(int) * B, pipe);
            pipe.producer_commit();
        }
        pipe.consumer_wait();
        acc = acc * 3 + slot[now % 2][B - 1 - t];
        pipe.consumer_release();
    }
    out[blockIdx.x * B + t] = acc;
}

int main() {
    int in[BLOCKS * TILES * B], out[2][BLOCKS * B], *din, *dout;
    for (int i = 0; i < BLOCKS * TILES * B; i++) in[i] = i * 41 % 211;
    cudaMalloc(&din, sizeof in); cudaMalloc(&dout, sizeof out);
    cudaMemcpy(din, in, sizeof in, cudaMemcpyHostToDevice);
    with_primitives<<<BLOCKS, B>>>(din, dout);
    with_pipeline<<<BLOCKS, B>>>(din, dout + BLOCKS * B);
    if (cudaMemcpy(out, dout, sizeof out, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
    for (auto &half : out) {
        unsigned sum = 0;
        for (int v : half) sum = sum * 31 + v;
        printf("checksum %u\n", sum);
    }
}
