// Only the work-items above the diagonal swap, so each pair of cells has one owner.
kernel void transpose_in_place_by_triangle(global int *m)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x > y) {
        int t = m[y * 4 + x];
        m[y * 4 + x] = m[x * 4 + y];
        m[x * 4 + y] = t;
    }
}
