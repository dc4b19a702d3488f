// A pointer that overran its private array is stored in a table and copied; it still belongs to that array.
typedef struct { int *cursor; int step; } Walk;

kernel void stored_pointer_keeps_its_object(global int *dst, int skip)
{
    int low[4] = {1, 2, 3, 4}, high[4] = {5, 6, 7, 8};
    Walk walks[2] = {{low + skip, 1}, {high, 1}};
    int g = get_global_id(0);
    Walk chosen = walks[g & 1];
    dst[g] = *chosen.cursor; // want: out-of-bounds
}
