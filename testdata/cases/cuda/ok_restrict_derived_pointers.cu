// Pointers that are based on a restrict one, by any way, may reach its bytes.
struct View { int *cells; };

__device__ int *next(int *p) { return p + 1; }
__device__ void set(int *p, int value) { *p = value; }

__device__ int fill(int *__restrict__ row, int *other, bool flip)
{
    int *moved = other;
    moved = row + 1;
    *moved = 1;
    View view = {row};
    view.cells[1] += row[1];
    *next(row) += 1;
    *(flip ? other : row + 1) += 1;
    int *changed = other;
    int **handle = &changed;
    *handle = row;
    changed[1] += 1;
    set(row + 1, row[1] + *other);
    return row[1];
}

extern "C" __global__ void run(int *data)
{
    int t = threadIdx.x;
    data[32 + t] = fill(data + 2 * t, data + 16, false);
}
