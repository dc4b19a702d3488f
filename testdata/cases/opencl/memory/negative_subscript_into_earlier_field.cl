// A history is read one step before its start, which lands in the struct's previous field.
typedef struct { int id; int history[3]; } Track;

kernel void negative_subscript_into_earlier_field(global const Track *tracks, global int *dst)
{
    int g = get_global_id(0), change = 0;
    for (int k = 0; k < 3; k++)
        change += tracks[g].history[k] - tracks[g].history[k - 1]; // want: out-of-bounds
    dst[g] = change;
}
