// Every work-item stores the same struct and the same vector.
typedef struct { int width, height, depth; } Shape;

kernel void same_struct_stored_by_all(global Shape *shape, global int2 *origin, int n)
{
    Shape mine = {n, 2 * n, 1};
    *shape = mine;
    *origin = (int2)(n, -n);
}
