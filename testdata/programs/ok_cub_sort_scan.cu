// Each block loads a tile with CUB, sorts it, takes its running sums and stores them, all in one piece of temporary storage.
// only: cuda
// needs: cccl
#include <cstdio>
#include <cub/block/block_exchange.cuh>
#include <cub/block/block_load.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
constexpr int THREADS = 64, ITEMS = 4, TILE = THREADS * ITEMS, N = 700;

__global__ void sort_and_scan(const int *in, int *out, int n) {
    using Load = cub::BlockLoad<int, THREADS, ITEMS, cub::BLOCK_LOAD_TRANSPOSE>;
    using Sort = cub::BlockRadixSort<int, THREADS, ITEMS>;
    using Scan = cub::BlockScan<int, THREADS>;
    using Exchange = cub::BlockExchange<int, THREADS, ITEMS>;
    using Store = cub::BlockStore<int, THREADS, ITEMS, cub::BLOCK_STORE_STRIPED>;
    __shared__ union {
        Load::TempStorage load;
        Sort::TempStorage sort;
        Scan::TempStorage scan;
        Exchange::TempStorage exchange;
        Store::TempStorage store;
    } temp;
    int base = blockIdx.x * TILE, valid = min(n - base, TILE), keys[ITEMS];
    Load(temp.load).Load(in + base, keys, valid, 1023);
    __syncthreads();
    Sort(temp.sort).Sort(keys, 0, 10);
    __syncthreads();
    Scan(temp.scan).ExclusiveSum(keys, keys);
    __syncthreads();
    Exchange(temp.exchange).BlockedToStriped(keys, keys);
    __syncthreads();
    Store(temp.store).Store(out + base, keys, valid);
}

int main() {
    int in[N], out[N], *din, *dout;
    for (int i = 0; i < N; i++) in[i] = i * 389 % 1009;
    cudaMalloc(&din, sizeof in); cudaMalloc(&dout, sizeof out);
    cudaMemcpy(din, in, sizeof in, cudaMemcpyHostToDevice);
    sort_and_scan<<<(N + TILE - 1) / TILE, THREADS>>>(din, dout, N);
    if (cudaMemcpy(out, dout, sizeof out, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
    unsigned sum = 0;
    for (int v : out) sum = sum * 31 + v;
    printf("checksum %u\nlast %d\n", sum, out[N - 1]);
}
