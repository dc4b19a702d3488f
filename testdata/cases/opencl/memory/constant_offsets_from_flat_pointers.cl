// Constant offsets from pointers into arrays are bounded by the whole object, however clang folds them.
typedef struct { int bins[4]; int total; int spare; } Histogram;

kernel void constant_offsets_from_flat_pointers(global int *dst)
{
    local Histogram h;
    local int tile[2][4];
    ((local int *)&h)[5] = 1;
    *(h.bins + 4) = 2;
    ((local int *)tile)[6] = 3;
    (&tile[0][0])[5] = 4;
    (&tile[1][4])[-1] = 5;
    dst[0] = h.spare + 10 * h.total + 100 * tile[1][2] + 1000 * tile[1][1] + 10000 * tile[1][3];
}
