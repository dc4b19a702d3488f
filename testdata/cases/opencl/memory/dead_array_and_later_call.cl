// A pointer to a dead array is used inside a later call, whose own array may lie in the same place.
static int *make(int v)
{
    int made[2] = {v, v};
    int *p = made;
    return p;
}

static int use(const int *p, int v)
{
    int mine[2] = {v, v + 1};
    return p[v & 1] + mine[v & 1]; // want: invalid-pointer
}

kernel void dead_array_and_later_call(global int *dst)
{
    dst[get_global_id(0)] = use(make(get_global_id(0)), get_global_id(0));
}
