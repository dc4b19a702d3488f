// In each block, thread 0 waits on a block-scope counter for the rest. The block that takes the last ticket folds all the partial sums.
// options: -arch=sm_75
// only: cuda
// needs: cccl
#include <cstdio>
#include <cuda/atomic>
constexpr int BLOCKS = 6, THREADS = 64;
struct Result { unsigned tickets, folded; int largest; };

__global__ void fold(const int *in, unsigned *partial, Result *result) {
    __shared__ int squares[THREADS], finished;
    if (threadIdx.x == 0) finished = 0;
    __syncthreads();
    cuda::atomic_ref<int, cuda::thread_scope_block> count(finished);
    int v = in[blockIdx.x * THREADS + threadIdx.x];
    cuda::atomic_ref<int, cuda::thread_scope_device>(result->largest).fetch_max(v, cuda::memory_order_relaxed);
    squares[threadIdx.x] = v * v;
    count.fetch_add(1, cuda::memory_order_release);
    count.notify_one();
    if (threadIdx.x != 0) return;
    for (int seen; (seen = count.load(cuda::memory_order_acquire)) < THREADS;) count.wait(seen, cuda::memory_order_relaxed);
    unsigned mine = 0;
    for (int i = 0; i < THREADS; i++) mine = mine * 3 + squares[i];
    partial[blockIdx.x] = mine;
    cuda::atomic_ref<unsigned, cuda::thread_scope_device> tickets(result->tickets);
    if (tickets.fetch_add(1, cuda::memory_order_acq_rel) == BLOCKS - 1) {
        unsigned all = 0;
        for (int b = 0; b < BLOCKS; b++) all = all * 31 + partial[b];
        result->folded = all;
    }
}

int main() {
    int in[BLOCKS * THREADS], *din;
    for (int i = 0; i < BLOCKS * THREADS; i++) in[i] = i * 59 % 401 - 150;
    unsigned *partial;
    Result result = {}, *dresult;
    cudaMalloc(&din, sizeof in); cudaMalloc(&partial, BLOCKS * sizeof(unsigned)); cudaMalloc(&dresult, sizeof result);
    cudaMemcpy(din, in, sizeof in, cudaMemcpyHostToDevice);
    cudaMemcpy(dresult, &result, sizeof result, cudaMemcpyHostToDevice);
    fold<<<BLOCKS, THREADS>>>(din, partial, dresult);
    if (cudaMemcpy(&result, dresult, sizeof result, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
    printf("tickets %u\nfolded %u\nlargest %d\n", result.tickets, result.folded, result.largest);
}
