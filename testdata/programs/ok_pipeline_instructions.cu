// The values that copies, mbarriers, numbered barriers, exit and vabsdiff4 give. The output is a GPU's.
// options: -arch=sm_80
// only: cuda
#include <cstdio>

constexpr int THREADS = 128, RESULTS = 6;

__device__ unsigned shared_address(const void *p) { return (unsigned)__cvta_generic_to_shared(p); }

__global__ void probe(const uint4 *in, unsigned *out)
{
    __shared__ uint4 tile[THREADS];
    __shared__ unsigned long long barriers[THREADS];
    __shared__ unsigned box[THREADS];
    int t = threadIdx.x;
    out += t * RESULTS;

    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(shared_address(tile + t)), "l"(in + t), "r"(t % 17) : "memory");
    asm volatile("cp.async.wait_all;" ::: "memory");
    out[0] = tile[t].x + 3 * tile[t].y + 5 * tile[t].z + 7 * tile[t].w;

    asm("vabsdiff4.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(out[1]) : "r"(in[t].x), "r"(in[t].y), "r"(in[t].z));

    unsigned barrier = shared_address(barriers + t), expected = 3 + in[t].w % 1000, history = 0;
    unsigned long long token;
    asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(barrier), "r"(expected) : "memory");
    asm volatile("mbarrier.arrive.noComplete.shared.b64 %0, [%1], %2;" : "=l"(token) : "r"(barrier), "r"(expected - 2) : "memory");
    asm volatile("mbarrier.pending_count.b64 %0, %1;" : "=r"(out[2]) : "l"(token));
    for (int step = 0; step < 3; step++) {
        unsigned over, odd;
        asm volatile("{ .reg .pred p; mbarrier.test_wait.shared.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }" : "=r"(over) : "r"(barrier), "l"(token) : "memory");
        asm volatile("{ .reg .pred p; mbarrier.test_wait.parity.shared.b64 p, [%1], 1; selp.u32 %0, 1, 0, p; }" : "=r"(odd) : "r"(barrier) : "memory");
        history = history * 4 + over * 2 + odd;
        if (step < 2)
            asm volatile("mbarrier.arrive_drop.shared.b64 _, [%0];" ::"r"(barrier) : "memory");
    }
    out[3] = history;

    box[t] = in[t].w;
    asm volatile("barrier.sync %0, 64;" ::"r"(1 + t / 64) : "memory");
    out[4] = box[t ^ 33];

    out[5] = 1;
    if (in[t].x & 64)
        asm volatile("exit;");
    out[5] = 2;
}

int main()
{
    unsigned words[THREADS * 4] = {0, 0xffffffff, 0, 0, 0xffffffff, 0, 0xffffffff, 999, 0x80808080, 0x7f7f7f7f}, state = 1;
    for (int i = 10; i < THREADS * 4; i++) {
        state = state * 1664525 + 1013904223;
        words[i] = state ^ state >> 15;
    }
    unsigned results[THREADS * RESULTS], *out;
    uint4 *in;
    cudaMalloc(&in, sizeof words);
    cudaMalloc(&out, sizeof results);
    cudaMemcpy(in, words, sizeof words, cudaMemcpyHostToDevice);
    probe<<<1, THREADS>>>(in, out);
    if (cudaMemcpy(results, out, sizeof results, cudaMemcpyDeviceToHost) != cudaSuccess)
        return 1;
    const char *names[RESULTS] = {"cp.async", "vabsdiff4", "pending_count", "test_wait", "barrier.sync", "exit"};
    for (int r = 0; r < RESULTS; r++) {
        unsigned hash = 0;
        for (int t = 0; t < THREADS; t++)
            hash = hash * 31 + results[t * RESULTS + r];
        printf("%s: first %u, hash %u\n", names[r], results[r], hash);
    }
}
