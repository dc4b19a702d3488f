// A pointer moved before its buffer, kept in a struct, is fine so long as accesses come back inside.
typedef struct { global const int *base; int first; } View;

static int at(const View *v, int i)
{
    return v->base[i];
}

kernel void one_based_pointer_comes_back(global const int *src, global int *dst)
{
    View views[2] = {{src - 1, 1}, {src - 100000, 100000}};
    int g = get_global_id(0);
    dst[g] = at(&views[g & 1], views[g & 1].first + g);
}
