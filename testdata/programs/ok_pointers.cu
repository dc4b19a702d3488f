// Pointers to functions, objects and the heap pass from one kernel to the next, and through the host.
#include "expect.h"

typedef int (*Operation)(int);
__device__ int twice(int x) { return 2 * x; }
__device__ Operation chosen = twice;
__global__ void apply(Operation f, int *v) { *v = f(*v + 4); }

struct Shape {
  __device__ virtual int corners() const = 0;
  __device__ virtual ~Shape() {}
};
struct Square : Shape {
  __device__ int corners() const override { return 4; }
};
__global__ void create(Shape **shape) { *shape = new Square; }
__global__ void ask(const Shape *shape, int *v) { *v += shape->corners(); }
__global__ void destroy(Shape *shape) { delete shape; }

__device__ int table[4] = {1, 2, 3, 4};
__device__ int *third = &table[2];
__constant__ int *target;
__global__ void throughConstant() { *target += *third; }

int main() {
  int *v = onDevice<int>(1);
  Operation f;
  CHECK(cudaMemcpyFromSymbol(&f, chosen, sizeof f));
  apply<<<1, 1>>>(f, v);
  Shape **slot = onDevice<Shape *>(1);
  create<<<1, 1>>>(slot);
  ask<<<1, 1>>>(fetch(slot), v);
  destroy<<<1, 1>>>(fetch(slot));
  CHECK(cudaMemcpyToSymbol(target, &v, sizeof v));
  throughConstant<<<1, 1>>>();
  EXPECT(fetch(v) == 8 + 4 + 3);
}
