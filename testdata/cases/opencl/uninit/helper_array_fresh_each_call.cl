// A helper's array does not keep what an earlier call put in it.
static int lookup(int fill, int at)
{
    int cache[4];
    for (int k = 0; k < fill; k++)
        cache[k] = k * k;
    return cache[at];
}

kernel void helper_array_fresh_each_call(global int *dst)
{
    for (int fill = 4; fill > 0; fill -= 2)
        dst[fill / 2 - 1] = lookup(fill, 3); // want: uninitialized
}
