// Prints what each generator draws, from seeds, subsequences and offsets at the edges and between.
// tolerances: * 4e-6
#include <cstdio>
#include <curand_kernel.h>

struct Start {
    unsigned long long seed, subsequence, offset;
};
constexpr int STARTS = 8, MOST = 80;
const Start starts[STARTS] = {
    {0, 0, 0}, {1234, 1, 0}, {1234, 0, 1}, {0x9e3779b97f4a7c15, 77, 6}, {~0ull, (1ull << 51) - 1, ~0ull},
    {1ull << 32, 1ull << 32, (1ull << 34) - 1}, {42, 123456789, 987654321987}, {0x55555555, 1023, 3},
};

// Draws notes each value with the name of the call that gave it.
struct Draws {
    int count;
    struct {
        char name[24];
        double value;
    } draws[MOST];

    __device__ void add(const char *name, double value)
    {
        for (int i = 0; (draws[count].name[i] = name[i]); i++) {}
        draws[count++].value = value;
    }
    template <class Pair> __device__ void add2(const char *name, Pair values)
    {
        add(name, values.x);
        add(name, values.y);
    }
    template <class Four> __device__ void add4(const char *name, Four values)
    {
        add2(name, values);
        add(name, values.z);
        add(name, values.w);
    }
};

template <class State> __device__ void drawOwn(State *, Draws &) {}
__device__ void drawOwn(curandStateMRG32k3a *state, Draws &out)
{
    skipahead_subsequence(5ull, state);
    out.add("skipahead_subsequence", curand(state));
}
__device__ void drawOwn(curandStatePhilox4_32_10_t *state, Draws &out)
{
    out.add4("curand4", curand4(state));
    out.add4("uniform4", curand_uniform4(state));
    out.add2("uniform2_double", curand_uniform2_double(state));
    out.add4("uniform4_double", curand_uniform4_double(state));
    out.add4("normal4", curand_normal4(state));
    out.add4("normal4_double", curand_normal4_double(state));
    out.add4("log_normal4", curand_log_normal4(state, 1, 0.5f));
    out.add4("log_normal4_double", curand_log_normal4_double(state, 1, 0.5));
    out.add4("poisson4", curand_poisson4(state, 7.5));
    out.add4("poisson4", curand_poisson4(state, 9000));
    out.add("curand", curand(state));
}

template <class State> __global__ void draw(const Start *from, Draws *all)
{
    Start start = from[threadIdx.x];
    Draws &out = all[threadIdx.x];
    State state;
    curand_init(start.seed, start.subsequence, start.offset, &state);
    for (int i = 0; i < 3; i++) out.add("curand", curand(&state));
    out.add("uniform", curand_uniform(&state));
    out.add("uniform_double", curand_uniform_double(&state));
    for (int i = 0; i < 3; i++) out.add("normal", curand_normal(&state));
    for (int i = 0; i < 2; i++) out.add("log_normal", curand_log_normal(&state, 1, 0.5f));
    for (int i = 0; i < 3; i++) out.add("normal_double", curand_normal_double(&state));
    for (int i = 0; i < 2; i++) out.add("log_normal_double", curand_log_normal_double(&state, 1, 0.5));
    out.add2("normal2", curand_normal2(&state));
    out.add2("normal2_double", curand_normal2_double(&state));
    out.add2("log_normal2", curand_log_normal2(&state, 1, 0.5f));
    out.add2("log_normal2_double", curand_log_normal2_double(&state, 1, 0.5));
    skipahead(1000003ull, &state);
    out.add("skipahead", curand(&state));
    skipahead_sequence(9ull, &state);
    out.add("skipahead_sequence", curand(&state));
    out.add("poisson", curand_poisson(&state, 0.5));
    out.add("poisson", curand_poisson(&state, 63));
    out.add("poisson", curand_poisson(&state, 4001));
    out.add("curand", curand(&state));
    drawOwn(&state, out);
}

template <class State> void show(const char *generator)
{
    static Draws all[STARTS];
    Start *from;
    Draws *draws;
    cudaMalloc(&from, sizeof starts);
    cudaMalloc(&draws, sizeof all);
    cudaMemcpy(from, starts, sizeof starts, cudaMemcpyHostToDevice);
    cudaMemset(draws, 0, sizeof all);
    draw<State><<<1, STARTS>>>(from, draws);
    cudaMemcpy(all, draws, sizeof all, cudaMemcpyDeviceToHost);
    printf("%s size %zu\n", generator, sizeof(State));
    for (int i = 0; i < all[0].count; i++) {
        printf("%s %s", generator, all[0].draws[i].name);
        for (Draws &start : all) printf(" %.17g", start.draws[i].value);
        printf("\n");
    }
}

int main()
{
    show<curandStateXORWOW_t>("xorwow");
    show<curandStatePhilox4_32_10_t>("philox");
    show<curandStateMRG32k3a_t>("mrg32k3a");
    return cudaGetLastError();
}
