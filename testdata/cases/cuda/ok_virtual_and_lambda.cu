// Virtual functions, a lambda and a function pointer in device code.
struct Step {
    __device__ virtual int of(int x) const = 0;
};
struct Twice : Step {
    __device__ int of(int x) const override { return 2 * x; }
};
struct Offset : Step {
    int by;
    __device__ Offset(int by) : by(by) {}
    __device__ int of(int x) const override { return x + by; }
};
__device__ int negated(int x) { return -x; }
__device__ int squared(int x) { return x * x; }

__global__ void run(int *data)
{
    Twice twice;
    Offset offset(data[threadIdx.x] % 5);
    const Step *step = threadIdx.x % 2 ? (const Step *)&twice : &offset;
    int (*last)(int) = threadIdx.x % 3 ? negated : squared;
    auto apply = [&](int x) { return last(step->of(x)); };
    data[threadIdx.x] = apply(data[threadIdx.x]);
}
